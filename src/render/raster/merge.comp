#version 460
// Turns what the rasterisers drew into a depth and an ID image.

#include "render/raster/params.h"
PARAMS(MergeParams);

#include "render/raster/drawn.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (is_inside(pixel, params.drawn.size)) {
        uvec2 id_and_depth = unpackUint2x32(nearest_drawn(params.drawn, pixel));
        store_bits(params.ids, pixel, uvec4(id_and_depth.x));
        store(params.depth, pixel, vec4(uintBitsToFloat(id_and_depth.y)));
    }
}
