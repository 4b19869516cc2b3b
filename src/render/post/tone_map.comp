#version 460

#include "render/post/params.h"
PARAMS(ToneMapParams);

#include "render/common/images.glsl"
#include "render/post/tone_mappers.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.size)) {
        return;
    }
    vec3 color = min(load(params.radiance, pixel).rgb * (params.exposure.at[0] / params.pre_exposure.at[0]), 1e9);
    if (params.tone_mapper == tone_mapper_agx) {
        color = agx(color);
    } else if (params.tone_mapper == tone_mapper_neutral) {
        color = neutral(color);
    }
    vec3 steps = encode_srgb(saturate(color)) * 255;
    if (params.dithers != 0) {
        // Less than half a step, so that black and white stay pure.
        steps += (float(hash(pixel.x | pixel.y << 16) >> 8) * exp2(-24) - 0.5) * 0.99;
    }
    store(params.picture, pixel, vec4(round(steps) / 255, 1));
}
