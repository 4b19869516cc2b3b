#pragma once

#include <gloam/actions.h>
#include <gloam/image.h>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::cli {

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Throws `Error` unless the path has one of the extensions, if any are given, and a file can be written there.
void check_output(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions = {});

/// Files that take their names only when the whole command has succeeded, and otherwise vanish.
class Outputs {
public:
    Outputs() = default;
    ~Outputs();
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;

    void add_image(const std::filesystem::path& path, const Image& image);
    void add_image(const std::filesystem::path& path, const HdrImage& image);
    void add_recording(const std::filesystem::path& path, const Recording& recording);
    void add_text(const std::filesystem::path& path, std::string_view text);

    void commit();

private:
    /// Where to write what will become `path`: beside it, with the same extension.
    [[nodiscard]] std::filesystem::path add(const std::filesystem::path& path);

    struct File {
        std::filesystem::path draft;
        std::filesystem::path target;
    };
    std::vector<File> files_;
};

} // namespace gloam::cli
