#ifndef GLOAM_COMMON_SAMPLING_GLSL
#define GLOAM_COMMON_SAMPLING_GLSL

#include "render/common/math.glsl"

const float golden_ratio = 0.618034;

/// Two tangents and the normal: Duff et al., "Building an Orthonormal Basis, Revisited".
mat3 frame_around(vec3 normal) {
    float side = normal.z < 0 ? -1 : 1;
    vec3 mirror = vec3(normal.xy, side + normal.z);
    return mat3(vec3(1, 0, 0) - mirror * (side * normal.x / mirror.z),
                vec3(0, side, 0) - mirror * (normal.y / mirror.z), normal);
}

/// Around +z, spread by the cosine if `at` is even over the unit square.
vec3 cosine_direction(vec2 at) {
    return vec3(sqrt(at.x) * vec2(cos(2 * pi * at.y), sin(2 * pi * at.y)), sqrt(saturate(1 - at.x)));
}

/// Point `index` of `count` in the unit square, spread evenly however `shift` moves them.
vec2 lattice_point(uint index, uint count, vec2 shift) {
    return vec2((index + shift.x) / count, fract(index * golden_ratio + shift.y));
}

/// Each tap of a spiral is turned from the last by the golden angle.
vec2 next_direction(vec2 direction) {
    const float golden_angle = pi * (3 - sqrt(5.0));
    return mat2(cos(golden_angle), sin(golden_angle), -sin(golden_angle), cos(golden_angle)) * direction;
}

/// Shifts for the places of a grid, of which any few neighbours cover the unit square evenly.
vec2 shift_at(ivec3 place) {
    // Irrational steps, in 32-bit fractions so that no digits are lost.
    uvec3 steps = uvec3(place);
    uvec2 sums = steps.x * uvec2(0xC13FA9A9, 0x6A09E667) + steps.y * uvec2(0x91E10DA5, 0xBB67AE85) +
                 steps.z * uvec2(0x9E3779B9, 0x3C6EF372);
    return vec2(sums >> 8) * exp2(-24);
}

#endif
