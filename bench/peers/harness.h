#pragma once

// The drivers' command line, frame timing and screenshots.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>

namespace peers {

/// The command line: SCENE N [KEY=VALUE...].
class Options {
public:
    /// `defaults` holds the driver's own keys.
    Options(int argc, char** argv, std::map<std::string, std::string> defaults);

    const std::string& scene() const { return scene_; }
    int count() const { return count_; }
    const std::string& text(const std::string& key) const { return values_.at(key); }
    int number(const std::string& key, int least = 0) const;
    int width() const { return number("width", 1); }
    int height() const { return number("height", 1); }

private:
    std::map<std::string, std::string> values_;
    std::string scene_;
    int count_ = 0;
};

struct Driver {
    std::string engine; ///< With its version.
    std::string device; ///< Empty if the engine does not tell.
    std::function<void()> submit_frame;
    std::function<void()> wait_for_gpu;
};

/// Times the frames and prints one line of JSON, whose fields docs/benchmarks.md describes.
void measure(const Driver& driver, const Options& options);

/// Writes the file that `png=` names. `rgba` is sRGB-encoded, top row first; alpha is dropped.
void write_screenshot(const Options& options, const std::uint8_t* rgba, std::size_t row_bytes);

/// Where the running program lies, and its data with it.
std::filesystem::path program_folder();

} // namespace peers
