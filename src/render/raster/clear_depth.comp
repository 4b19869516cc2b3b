#version 460
// Clears each view's part of the shadow maps.

#include "render/raster/params.h"
PARAMS(ClearParams);

#include "render/common/images.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 origin = params.views.at[gl_WorkGroupID.z].origin;
    ivec2 size = params.views.at[gl_WorkGroupID.z].size;
    [[unroll]] for (uint y = 0; y < clear_side; y += tile_side) {
        [[unroll]] for (uint x = 0; x < clear_side; x += tile_side) {
            ivec2 pixel = ivec2(gl_WorkGroupID.xy * clear_side + gl_LocalInvocationID.xy + uvec2(x, y));
            if (is_inside(pixel, size)) {
                store_bits(params.depths, origin + pixel, uvec4(0));
            }
        }
    }
}
