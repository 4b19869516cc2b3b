#pragma once

#include <gloam/image.h>

#include <filesystem>
#include <vector>

namespace gloam::io {

/// Reads a panorama, or six faces, given their folder or one of them. The result is equirectangular and not
/// negative: the top row looks along +Y, the middle along -Z, and +X lies a quarter of the width to its right.
/// Throws `Error` with file and cause.
HdrImage load_sky(const std::filesystem::path& path);

/// All six, by their names alone, given their folder or one of them. Empty unless all are there.
std::vector<std::filesystem::path> cube_faces(const std::filesystem::path& path);

} // namespace gloam::io
