// The bindless tables of gpu/bindless.h.
#ifndef GLOAM_COMMON_IMAGES_GLSL
#define GLOAM_COMMON_IMAGES_GLSL

#include "render/common/shared.h"

layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 0) uniform utexture2D integer_textures[];
layout(set = 0, binding = 1) uniform writeonly image2D images[];
layout(set = 0, binding = 1) uniform writeonly uimage2D integer_images[];
layout(set = 0, binding = 1, r32ui) uniform uimage2D atomic_images[];
layout(set = 0, binding = 2) uniform sampler samplers[];

#define BILINEAR(image) sampler2D(textures[(image).index], samplers[0])

vec4 load(SampledImage image, ivec2 pixel) {
    return texelFetch(textures[image.index], pixel, 0);
}

uvec4 load_bits(SampledImage image, ivec2 pixel) {
    return texelFetch(integer_textures[image.index], pixel, 0);
}

void store(StorageImage image, ivec2 pixel, vec4 value) {
    imageStore(images[image.index], pixel, value);
}

void store_bits(StorageImage image, ivec2 pixel, uvec4 value) {
    imageStore(integer_images[image.index], pixel, value);
}

/// Reads a table whose first and last texels hold the values for 0 and 1.
vec4 look_up(SampledImage table, vec2 at) {
    vec2 size = vec2(textureSize(textures[table.index], 0));
    return textureLod(BILINEAR(table), (at * (size - 1) + 0.5) / size, 0);
}

/// The mean of four bilinear samples, `reach` texels from `at` along each axis.
vec4 sample_softly(SampledImage image, vec2 at, float reach) {
    vec2 step = reach / vec2(textureSize(textures[nonuniformEXT(image.index)], 0));
    vec4 sum = vec4(0);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        vec2 side = vec2(corner & 1, corner >> 1) * 2 - 1;
        sum += textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(image.index)], samplers[0])), at + step * side,
                          0);
    }
    return sum / 4;
}

bool is_inside(ivec2 pixel, ivec2 size) {
    return all(lessThan(pixel, size));
}

#endif
