#pragma once

// The GPU's block-compressed formats. A block of BC1 or BC4 has 8 bytes, and the others have 16.

#include <glm/ext/vector_uint4_sized.hpp>

#include <array>
#include <cstddef>

namespace gloam::io {

/// 4x4 pixels, row by row.
using Block = std::array<glm::u8vec4, 16>;

Block decode_bc1(const std::byte* bytes);
Block decode_bc2(const std::byte* bytes);
Block decode_bc3(const std::byte* bytes);
/// As grey.
Block decode_bc4(const std::byte* bytes);
Block decode_signed_bc4(const std::byte* bytes);
/// As a normal map, with the blue that completes a unit vector.
Block decode_bc5(const std::byte* bytes);
Block decode_signed_bc5(const std::byte* bytes);
Block decode_bc7(const std::byte* bytes);

} // namespace gloam::io
