#version 460

#include "render/transparency/params.h"
PARAMS(HalveParams);

#include "render/common/images.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (is_inside(pixel, params.size)) {
        store(params.smaller, pixel, sample_softly(params.larger, (vec2(pixel) + 0.5) / vec2(params.size), 0.9));
    }
}
