#version 460
// Fills large triangles, one tile for each team of threads. See fill.glsl for the variants.

#include "render/raster/params.h"
PARAMS(TilesParams);

#define LOOKS_FIRST (params.looks_first != 0)

#include "render/common/queue.glsl"
#include "render/raster/fill.glsl"

const ivec2 team = ivec2(8, 4);
layout(local_size_x = team.x, local_size_y = team.y, local_size_z = tiles_per_group) in;

void main() {
    uint index = group_index() * tiles_per_group + gl_LocalInvocationID.z;
    if (index >= min(params.tile_queue.at[0].count, params.tile_capacity)) {
        return;
    }
    uvec2 tile = params.tiles.at[index];
    ScreenTriangle triangle = params.triangles.at[tile.x];
    ivec2 origin = unpack_pixel(tile.y);
    ivec2 size = min(unpack_pixel(triangle.bounds.y) - origin + 1, raster_tile_side);
    Filler filler = make_filler(triangle.corners, triangle.depths, triangle.id, origin);
#ifdef CUTOUT
    filler.alpha_test = make_alpha_test(load_triangle(triangle.id), params.weights.at[tile.x], filler.edges);
#endif
    ivec2 own = ivec2(gl_LocalInvocationID);
    for (int y = own.y; y < size.y; y += team.y) {
        ivec3 values = edge_values(filler, ivec2(own.x, y));
        for (int x = origin.x + own.x; x < origin.x + size.x; x += team.x) {
            fill_pixel(filler, ivec2(x, origin.y + y), values);
            values += filler.edges.step_x * team.x;
        }
    }
}
