#version 460
// Turns what the compute rasteriser drew, and the hardware with it, into a depth and an ID image.

#include "render/raster/params.h"
PARAMS(MergeParams);

#include "render/common/images.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.size)) {
        return;
    }
    uint64_t nearest = params.depths_and_ids.at[pixel.y * params.size.x + pixel.x];
    if (params.hardware_depth.index != 0) {
        uint depth = floatBitsToUint(load(params.hardware_depth, pixel).x);
        nearest = max(nearest, packUint2x32(uvec2(load_bits(params.hardware_ids, pixel).x, depth)));
    }
    uvec2 id_and_depth = unpackUint2x32(nearest);
    store_bits(params.ids, pixel, uvec4(id_and_depth.x));
    store(params.depth, pixel, vec4(uintBitsToFloat(id_and_depth.y)));
}
