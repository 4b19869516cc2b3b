#ifndef GLOAM_COMMON_MATH_GLSL
#define GLOAM_COMMON_MATH_GLSL

#include "render/common/shared.h"

#define saturate(x) clamp(x, 0.0, 1.0)

float square(float x) {
    return x * x;
}

float largest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

const vec3 luminance_weights = vec3(0.2126, 0.7152, 0.0722);

float luminance(vec3 color) {
    return dot(color, luminance_weights);
}

uint divide_up(uint value, uint divisor) {
    return (value + divisor - 1) / divisor;
}

/// For a load in a loop, at an index that all threads share. lavapipe runs the body once more after the
/// loop has ended, with no thread active but whatever index is left, and still makes such a load.
uint safe_index(uint index, uint count) {
    return min(index, max(count, 1) - 1);
}

/// Removes the lowest set bit, and returns its place.
uint take_bit(inout uint mask) {
    uint bit = findLSB(mask);
    mask &= mask - 1;
    return bit;
}

/// `fallback` if `v` has no direction. Any finite length will do.
vec3 normalize_or(vec3 v, vec3 fallback) {
    float size = largest(abs(v));
    return size > 1e-36 ? normalize(v / size) : fallback;
}

/// Turns normals: the inverse transpose times the determinant, which exists for flattened axes too.
mat3 cofactors(mat3 axes) {
    return mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
}

/// The last of `count` rising values that is at most `wanted`.
uint search(READS(uint) values, uint first, uint count, uint wanted) {
    while (count > 1) {
        uint step = count / 2;
        first += values.at[first + step] <= wanted ? step : 0;
        count -= step;
    }
    return first;
}

/// Henyey and Greenstein's phase function.
float droplet_phase(float cosine, float anisotropy) {
    float root = inversesqrt(1 + square(anisotropy) - 2 * anisotropy * cosine);
    return (1 - square(anisotropy)) / (4 * pi) * (root * root * root);
}

/// Scrambles the bits: a multiply-xorshift hash.
uint hash(uint x) {
    const uint golden = 0x9E3779B1;
    x = (x ^ (x >> 16)) * golden;
    x = (x ^ (x >> 13)) * golden;
    x = (x ^ (x >> 15)) * golden;
    return x ^ (x >> 16);
}

vec3 encode_srgb(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// Any luminance from 1e-9 to 1e9, in the low 31 bits: 8, 9 and 8 for the channels, below an exponent of 6.
const vec3 light_steps = vec3(255, 511, 255);

/// NaN becomes 0, so that it cannot spread.
uint pack_light(vec3 light) {
    light = mix(vec3(0), min(light, exp2(30)), greaterThan(light, vec3(0)));
    int exponent = max((floatBitsToInt(largest(light)) >> 23) - 126, -32);
    uvec3 steps = uvec3(round(ldexp(light, ivec3(-exponent)) * light_steps));
    return steps.r | steps.g << 8 | steps.b << 17 | (exponent + 32) << 25;
}

vec3 unpack_light(uint bits) {
    float scale = uintBitsToFloat(((bits >> 25 & 63) + 127 - 32) << 23);
    return vec3(uvec3(bits) >> uvec3(0, 8, 17) & uvec3(light_steps)) * (scale / light_steps);
}

vec2 signs(vec2 v) {
    return mix(vec2(1), vec2(-1), lessThan(v, vec2(0)));
}

// Directions are stored on an unfolded octahedron: Cigolle et al., "A Survey of Efficient
// Representations for Independent Unit Vectors". scene/mesh_asset.cpp packs them alike.

vec2 unfold_direction(vec3 direction) {
    vec2 across = direction.xy / dot(abs(direction), vec3(1));
    return direction.z < 0 ? (1 - abs(across.yx)) * signs(across) : across;
}

vec3 fold_direction(vec2 unfolded) {
    float z = 1 - abs(unfolded.x) - abs(unfolded.y);
    return normalize(vec3(unfolded + min(z, 0) * signs(unfolded), z));
}

uint pack_direction(vec3 direction) {
    return packSnorm2x16(unfold_direction(direction));
}

vec3 unpack_direction(uint bits) {
    return fold_direction(unpackSnorm2x16(bits));
}

#endif
