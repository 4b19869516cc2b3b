#version 460
// Makes the two levels above a level of the pyramid, one thread for each cell of the coarser.

#include "render/raster/params.h"
PARAMS(GrowPyramidParams);

#include "render/common/images.glsl"

layout(local_size_x = pyramid_group_side, local_size_y = pyramid_group_side) in;

ivec2 child_of(ivec2 cell, int child, ivec2 size) {
    return min(cell * 2 + ivec2(child & 1, child >> 1), size - 1);
}

void main() {
    ivec2 middle_size = (params.size + 1) / 2;
    ivec2 top_size = (middle_size + 1) / 2;
    ivec2 top = ivec2(gl_GlobalInvocationID);
    if (!is_inside(top, top_size)) {
        return;
    }
    float farthest_of_all = 1;
    [[unroll]] for (int quarter = 0; quarter < 4; ++quarter) {
        ivec2 middle = child_of(top, quarter, middle_size);
        float farthest = 1;
        [[unroll]] for (int child = 0; child < 4; ++child) {
            ivec2 cell = child_of(middle, child, params.size);
            farthest = min(farthest, params.cells.at[cell.y * params.size.x + cell.x]);
        }
        params.middle_cells.at[middle.y * middle_size.x + middle.x] = farthest;
        farthest_of_all = min(farthest_of_all, farthest);
    }
    params.top_cells.at[top.y * top_size.x + top.x] = farthest_of_all;
}
