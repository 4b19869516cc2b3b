// The grid of gathered light. Needs `params.view` and `params.grid`.
#ifndef GLOAM_GI_GATHERED_GLSL
#define GLOAM_GI_GATHERED_GLSL

#include "render/common/images.glsl"
#include "render/common/math.glsl"
#include "render/common/view.glsl"

/// Where a texel lies.
struct Guide {
    vec3 position;
    vec3 normal;
    uint frames; ///< That it has averaged; 0 for the sky.
};

uint pack_coarse_direction(vec3 direction) {
    uvec2 halves = uvec2(round((unfold_direction(direction) + 1) * 2047));
    return halves.x | halves.y << 12;
}

uvec4 pack_guide(Guide guide) {
    return uvec4(floatBitsToUint(guide.position), pack_coarse_direction(guide.normal) | guide.frames << 24);
}

Guide load_guide(SampledImage image, ivec2 texel) {
    uvec4 bits = load_bits(image, texel);
    return Guide(uintBitsToFloat(bits.xyz), fold_direction(vec2(bits.ww >> uvec2(0, 12) & 4095) / 2047 - 1),
                 bits.w >> 24);
}

ivec2 pixel_of(ivec2 texel) {
    return min(texel * params.grid.stride + params.grid.offset, params.view.size - 1);
}

bool is_texel(ivec2 texel) {
    return all(lessThan(uvec2(texel), uvec2(params.grid.size)));
}

/// The width of a texel there.
float texel_width(vec3 position) {
    float z = params.view.is_orthographic != 0 ? 1 : dot(position, params.view.to_world[2]);
    return params.view.pixel_scale.y * params.grid.stride * z;
}

/// How well another texel lies on this one's surface, within `tolerance` metres.
float likeness(Guide own, Guide other, float tolerance) {
    float turn = square(square(square(saturate(dot(own.normal, other.normal)))));
    float height = abs(dot(other.position - own.position, own.normal + other.normal)) / 2;
    return other.frames > 0 ? turn * saturate(1.5 - height / tolerance) : 0;
}

#endif
