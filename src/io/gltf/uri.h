#pragma once

#include "io/input.h"

#include <filesystem>
#include <string_view>

namespace gloam::io::gltf {

/// The bytes of a `data:` URI, or of a file relative to `folder`. Throws `Error` with the cause.
Bytes read_uri(std::string_view uri, const std::filesystem::path& folder);

} // namespace gloam::io::gltf
