#pragma once

// The names and paths in these formats, which are as the author's machine had them.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gloam::io::assimp {

/// Text that is not UTF-8 is taken as Latin-1.
std::string as_utf8(std::string_view text);

/// The file that a model in `folder` means by `reference`: at that path, or else at a shorter tail of it, or else in
/// a folder `textures`. Letter case matters only where it tells two files apart.
std::optional<std::filesystem::path> find_file(std::string_view reference, const std::filesystem::path& folder);

} // namespace gloam::io::assimp
