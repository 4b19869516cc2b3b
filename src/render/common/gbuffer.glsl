#ifndef GLOAM_COMMON_GBUFFER_GLSL
#define GLOAM_COMMON_GBUFFER_GLSL

#include "render/common/gbuffer.h"
#include "render/common/images.glsl"
#include "render/common/math.glsl"

/// All that lighting knows of a point.
struct Surface {
    vec3 base_color;
    vec3 normal;
    vec3 face_normal; ///< Of the triangle, on the camera's side.
    vec3 reflectance; ///< Of the dielectric, head on, before `specular` scales it.
    vec3 emission;
    float roughness;
    float metallic;
    float occlusion;
    float specular;
};

// Colours are stored as square roots, which gives dark ones their share of the steps.
const uvec3 base_color_bits = uvec3(11, 11, 10);
const uvec3 reflectance_bits = uvec3(10);
const uint emits_bit = 1U << 31;

uint pack_color(vec3 color, uvec3 bits) {
    uvec3 steps = uvec3(round(sqrt(saturate(color)) * vec3((uvec3(1) << bits) - 1)));
    return steps.r | steps.g << bits.r | steps.b << (bits.r + bits.g);
}

vec3 unpack_color(uint word, uvec3 bits) {
    uvec3 most = (uvec3(1) << bits) - 1;
    vec3 root = vec3((uvec3(word) >> uvec3(0, bits.r, bits.r + bits.g)) & most) / vec3(most);
    return root * root;
}

void store_surface(GBufferWriter gbuffer, ivec2 pixel, Surface surface) {
    bool emits = largest(surface.emission) > 1e-30;
    store_bits(gbuffer.surface, pixel,
               uvec4(pack_color(surface.base_color, base_color_bits), pack_direction(surface.normal),
                     packUnorm4x8(vec4(surface.roughness, surface.metallic, surface.occlusion, surface.specular)),
                     pack_color(surface.reflectance, reflectance_bits) | (emits ? emits_bit : 0)));
    store_bits(gbuffer.face_normal, pixel, uvec4(pack_direction(surface.face_normal)));
    if (emits) {
        // An exponent of its own keeps any luminance within half floats.
        float exponent = round(log2(largest(surface.emission)));
        store(gbuffer.emission, pixel, vec4(surface.emission * exp2(-exponent), exponent));
    }
}

Surface load_surface(GBufferReader gbuffer, ivec2 pixel) {
    uvec4 words = load_bits(gbuffer.surface, pixel);
    vec4 emission = vec4(0);
    if ((words.w & emits_bit) != 0) {
        emission = load(gbuffer.emission, pixel);
    }
    vec4 scalars = unpackUnorm4x8(words.z);
    return Surface(unpack_color(words.x, base_color_bits), unpack_direction(words.y),
                   unpack_direction(load_bits(gbuffer.face_normal, pixel).x), unpack_color(words.w, reflectance_bits),
                   emission.rgb * exp2(emission.a), scalars.x, scalars.y, scalars.z, scalars.w);
}

#endif
