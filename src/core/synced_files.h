#pragma once

#include "core/files.h"

namespace gloam {

/// As `write_file`, but the file has reached the disk before it takes the old one's place, and that has before it
/// returns.
void write_synced_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

} // namespace gloam
