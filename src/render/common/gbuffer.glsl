#ifndef GLOAM_COMMON_GBUFFER_GLSL
#define GLOAM_COMMON_GBUFFER_GLSL

#include "render/common/gbuffer.h"
#include "render/common/images.glsl"
#include "render/common/surface.glsl"

const uvec3 wide_color_bits = uvec3(11, 11, 10);
const uvec3 narrow_color_bits = uvec3(10);
// The pixel has something in the images that most do without.
const uint emits_bit = 1U << 31;
const uint layers_bit = 1U << 30;

/// As square roots, which gives dark colours their share of the steps.
uint pack_color(vec3 color, uvec3 bits) {
    uvec3 steps = uvec3(round(sqrt(saturate(color)) * vec3((uvec3(1) << bits) - 1)));
    return steps.r | steps.g << bits.r | steps.b << (bits.r + bits.g);
}

vec3 unpack_color(uint word, uvec3 bits) {
    uvec3 most = (uvec3(1) << bits) - 1;
    vec3 root = vec3((uvec3(word) >> uvec3(0, bits.r, bits.r + bits.g)) & most) / vec3(most);
    return root * root;
}

// A facet is 11 bits for each half of its normal, 9 for the logarithm of its bulge, and one flag.
const float normal_steps = 1023;
const float bulge_steps_per_doubling = 16;
const float least_bulge = 1e-7;

uint pack_facet(Surface surface) {
    uvec2 normal = uvec2(round((unfold_direction(surface.face_normal) + 1) * normal_steps));
    uint bulge = uint(clamp(ceil(log2(max(surface.bulge / least_bulge, 1)) * bulge_steps_per_doubling), 0, 511));
    return normal.x | normal.y << 11 | bulge << 22 | uint(surface.is_simplified) << 31;
}

vec3 facet_normal(uint facet) {
    return fold_direction(vec2(uvec2(facet, facet >> 11) & 2047) / normal_steps - 1);
}

float facet_bulge(uint facet) {
    return least_bulge * (exp2((facet >> 22 & 511) / bulge_steps_per_doubling) - 1);
}

#ifdef LAYERED

void store_layers(GBufferWriter gbuffer, ivec2 pixel, Layers layers) {
    vec4 scalars = vec4(layers.clearcoat, layers.clearcoat_roughness, layers.anisotropy, layers.sheen_roughness);
    store_bits(gbuffer.coats, pixel,
               uvec4(packUnorm4x8(scalars), pack_direction(layers.clearcoat_normal), pack_direction(layers.tangent),
                     pack_color(layers.sheen_color, wide_color_bits)));
    store_bits(gbuffer.interior, pixel,
               uvec4(pack_color(layers.scatter, wide_color_bits), pack_color(layers.through, wide_color_bits),
                     floatBitsToUint(layers.thickness),
                     floatBitsToUint(layers.relief) & ~1U | uint(layers.has_lightmap)));
}

Layers load_layers(GBufferReader gbuffer, ivec2 pixel) {
    uvec4 coats = load_bits(gbuffer.coats, pixel);
    uvec4 interior = load_bits(gbuffer.interior, pixel);
    vec4 scalars = unpackUnorm4x8(coats.x);
    return Layers(scalars.x, scalars.y, unpack_direction(coats.y), scalars.z, unpack_direction(coats.z),
                  unpack_color(coats.w, wide_color_bits), scalars.w, unpack_color(interior.x, wide_color_bits),
                  unpack_color(interior.y, wide_color_bits), uintBitsToFloat(interior.z),
                  uintBitsToFloat(interior.w & ~1U), (interior.w & 1) != 0);
}

#endif

void store_surface(GBufferWriter gbuffer, ivec2 pixel, Surface surface) {
    uint flags = 0;
    if (largest(surface.emission) > 1e-30) {
        // An exponent of its own keeps any luminance within half floats.
        float exponent = round(log2(largest(surface.emission)));
        store(gbuffer.emission, pixel, vec4(surface.emission * exp2(-exponent), exponent));
        flags = emits_bit;
    }
#ifdef LAYERED
    store_layers(gbuffer, pixel, surface.layers);
    flags |= layers_bit;
#endif
    store_bits(gbuffer.surface, pixel,
               uvec4(pack_color(surface.base_color, wide_color_bits), pack_direction(surface.normal),
                     packUnorm4x8(vec4(surface.roughness, surface.metallic, surface.occlusion, surface.specular)),
                     pack_color(surface.reflectance, narrow_color_bits) | flags));
    store_bits(gbuffer.facet, pixel, uvec4(pack_facet(surface)));
}

Surface load_surface(GBufferReader gbuffer, ivec2 pixel) {
    uvec4 words = load_bits(gbuffer.surface, pixel);
    vec4 emission = vec4(0);
    if ((words.w & emits_bit) != 0) {
        emission = load(gbuffer.emission, pixel);
    }
    vec3 normal = unpack_direction(words.y);
    Layers layers = no_layers(normal);
#ifdef LAYERED
    if ((words.w & layers_bit) != 0) {
        layers = load_layers(gbuffer, pixel);
    }
#endif
    vec4 scalars = unpackUnorm4x8(words.z);
    uint facet = load_bits(gbuffer.facet, pixel).x;
    return Surface(unpack_color(words.x, wide_color_bits), normal, facet_normal(facet),
                   unpack_color(words.w, narrow_color_bits), emission.rgb * exp2(emission.a), scalars.x, scalars.y,
                   scalars.z, scalars.w, facet_bulge(facet), facet >> 31 != 0, layers);
}

#endif
