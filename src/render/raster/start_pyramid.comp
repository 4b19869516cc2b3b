#version 460
// The farthest depth in each cell of the pyramid's finest level.

#include "render/raster/params.h"
PARAMS(StartPyramidParams);

#include "render/raster/drawn.glsl"

layout(local_size_x = pyramid_group_side, local_size_y = pyramid_group_side) in;

void main() {
    const int side = 1 << finest_cell_bits;
    ivec2 cell = ivec2(gl_GlobalInvocationID);
    if (!is_inside(cell, params.size)) {
        return;
    }
    uint farthest = ~0U;
    [[unroll]] for (int index = 0; index < side * side; ++index) {
        ivec2 pixel = min(cell * side + ivec2(index % side, index / side), params.drawn.size - 1);
        farthest = min(farthest, unpackUint2x32(nearest_drawn(params.drawn, pixel)).y);
    }
    params.cells.at[cell.y * params.size.x + cell.x] = uintBitsToFloat(farthest);
}
