#version 460

#include "render/raster/params.h"
PARAMS(ClearParams);

#include "render/common/images.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    [[unroll]] for (uint y = 0; y < clear_side; y += tile_side) {
        [[unroll]] for (uint x = 0; x < clear_side; x += tile_side) {
            ivec2 pixel = ivec2(gl_WorkGroupID.xy * clear_side + gl_LocalInvocationID.xy + uvec2(x, y));
            if (is_inside(pixel, params.size)) {
                store_bits(params.depths, pixel, uvec4(0));
            }
        }
    }
}
