#pragma once

// The text of arguments. Each parser throws `Error`, naming `option`, for text that it cannot take.

#include <gloam/geometry.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace gloam::cli {

int parse_number(std::string_view option, std::string_view text, int min, int max);
double parse_number(std::string_view option, std::string_view text, double min, double max);
/// As in `1280x720`.
Size parse_size(std::string_view option, std::string_view text);
/// As in `-9,1.7,0`.
glm::dvec3 parse_point(std::string_view option, std::string_view text);

/// From UTF-8, and back.
std::filesystem::path parse_path(std::string_view text);
std::string path_text(const std::filesystem::path& path);

} // namespace gloam::cli
