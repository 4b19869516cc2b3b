#pragma once

#include "io/input.h"

#include <filesystem>
#include <string_view>

namespace gloam::io::gltf {

/// The file that `uri` names, relative to `folder`; empty for any other kind of URI, or one that leaves a project.
std::filesystem::path file_of_uri(std::string_view uri, const std::filesystem::path& folder);

/// The bytes of a `data:` URI, or of a file relative to `folder`. Throws `Error` with the cause.
Bytes read_uri(std::string_view uri, const std::filesystem::path& folder);

} // namespace gloam::io::gltf
