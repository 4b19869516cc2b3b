#pragma once

#include "scene/lut.h"

#include <filesystem>

namespace gloam::io {

/// Reads a `.cube` file as Adobe or Resolve write it, or a PNG strip of squares. Throws `Error` with file, line and
/// cause.
detail::Lut load_lut(const std::filesystem::path& path);

} // namespace gloam::io
