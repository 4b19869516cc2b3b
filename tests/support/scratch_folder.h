#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>

namespace gloam::test {

/// A new, empty folder that is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder() {
        do {
            path_ = std::filesystem::temp_directory_path() / ("gloam-test-" + std::to_string(std::random_device()()));
        } while (!std::filesystem::create_directory(path_));
    }

    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    void write(const std::filesystem::path& name, std::string_view contents) const {
        std::ofstream(path_ / name, std::ios::binary) << contents;
    }

    [[nodiscard]] std::string read(const std::filesystem::path& name) const {
        std::ostringstream contents;
        contents << std::ifstream(path_ / name, std::ios::binary).rdbuf();
        return contents.str();
    }

private:
    std::filesystem::path path_;
};

} // namespace gloam::test
