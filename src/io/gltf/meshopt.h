#pragma once

#include "io/input.h"
#include "io/json.h"

namespace gloam::io::gltf {

/// The meshopt extension of a buffer or a buffer view, under either of its names.
Json meshopt_extension(const Json& owner);

/// The `byteLength` bytes of a buffer view that has the extension.
Bytes decode_meshopt(const Json& view, ByteView compressed);

} // namespace gloam::io::gltf
