#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam {

/// A path as UTF-8, for messages.
std::string display(const std::filesystem::path& path);

/// The reverse of `display`.
std::filesystem::path path_from_utf8(std::string_view text);

/// Likewise for a path that a file gives, which may have been written with backslashes.
std::filesystem::path path_from_reference(std::string_view text);

/// Reads a whole regular file. Throws `Error`, naming the file and the cause.
std::vector<std::byte> read_file(const std::filesystem::path& path);

/// Writes beside `path` and renames, so a failure leaves an old file whole and no new one.
/// Throws `Error` for a place that cannot be written and `SystemError` for a failing disk.
void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// Where this user's derived data goes; empty if the system names no such place.
std::filesystem::path user_cache_folder();

} // namespace gloam
