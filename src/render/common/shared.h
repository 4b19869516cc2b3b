// Lets one header declare a struct for both C++ and GLSL. Shaders use the scalar layout, which is
// C++'s, except that a nested struct must not end in padding.
#ifndef GLOAM_COMMON_SHARED_H
#define GLOAM_COMMON_SHARED_H

#ifdef __cplusplus

#include "gpu/handles.h"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>

namespace gloam::render {
using uint = std::uint32_t;
using glm::ivec2, glm::ivec3, glm::ivec4, glm::uvec2, glm::uvec3, glm::uvec4, glm::vec2, glm::vec3, glm::vec4,
    glm::mat3, glm::mat4;
using gpu::SampledImage, gpu::StorageImage;
using std::uint64_t;
} // namespace gloam::render

#define SHARED_BEGIN namespace gloam::render {
#define SHARED_END }
#define ARRAY(T, count) std::array<T, count>
#define READS(T) gpu::Address<const T>
#define WRITES(T) gpu::Address<T>
#define ADDRESSABLE(T, alignment) static_assert(sizeof(T) % (alignment) == 0)

#else

#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#define SHARED_BEGIN
#define SHARED_END
#define ARRAY(T, count) T[count]
/// The address of an array of T, whose elements are `.at[index]`.
#define READS(T) T##_reader
#define WRITES(T) T##_writer
/// Declares READS(T) and WRITES(T).
#define ADDRESSABLE(T, alignment)                                                                                      \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) restrict readonly buffer T##_reader {         \
        T at[];                                                                                                        \
    };                                                                                                                 \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) buffer T##_writer {                           \
        T at[];                                                                                                        \
    }
#define IS_SET(address) (uint64_t(address) != 0)
/// Declares `params`, the one input of a dispatch or draw.
#define PARAMS(T)                                                                                                      \
    layout(set = 1, binding = 0, scalar) uniform Params {                                                              \
        T params;                                                                                                      \
    }

struct SampledImage {
    uint index;
};
struct StorageImage {
    uint index;
};

const float pi = 3.14159265358979;

#endif

SHARED_BEGIN
ADDRESSABLE(float, 4);
ADDRESSABLE(uint, 4);
ADDRESSABLE(uint64_t, 8);
ADDRESSABLE(uvec2, 8);
ADDRESSABLE(uvec4, 16);
ADDRESSABLE(vec2, 8);
ADDRESSABLE(vec3, 4);
ADDRESSABLE(vec4, 16);
ADDRESSABLE(mat3, 4);

/// The side, in pixels, of a workgroup that covers part of the screen.
const uint tile_side = 16;
/// The threads in a group that makes a prefix sum, which a tile can do too.
const uint scan_size = tile_side * tile_side;
SHARED_END

#endif
