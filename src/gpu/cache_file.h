#pragma once

// Derived data is trusted, and some drivers crash on a damaged pipeline cache. So it is stored behind a
// version and a checksum.

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace gloam::gpu {

/// What was stored; nothing if the file is missing, damaged or of another version.
std::vector<std::byte> read_cache_file(const std::filesystem::path& path);

/// False if it cannot be written, which only costs the next start some time.
bool write_cache_file(const std::filesystem::path& path, std::span<const std::byte> data);

} // namespace gloam::gpu
