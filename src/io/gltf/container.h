#pragma once

#include "io/input.h"

#include <optional>
#include <string_view>

namespace gloam::io::gltf {

/// Views of a file's parts.
struct Container {
    std::string_view json;
    std::optional<ByteView> binary{};
};

/// Splits a binary glTF file into its chunks, or takes a text one whole. The content decides which it is.
Container open_container(ByteView file);

} // namespace gloam::io::gltf
