#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace gloam::shipping {

/// The files that a shell's pattern matches from the project's folder, and all within the folders that it matches.
/// Hidden files, backups and exports count only where it names them outright.
std::vector<std::filesystem::path> files_matching(const std::filesystem::path& project, std::string_view pattern);

} // namespace gloam::shipping
