#version 460
// Queues each tile of the screen for the bins that show in it.

#include "render/resolve/params.h"
PARAMS(ClassifyParams);

#include "render/common/queue.glsl"
#include "render/common/visibility.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

shared bool shows_bin[max_bins];

void main() {
    uint thread = gl_LocalInvocationIndex;
    shows_bin[thread] = false;
    barrier();

    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (is_inside(pixel, params.size) && load(params.depth, pixel).x > 0) {
        uint instance = candidate_of(load_bits(params.ids, pixel).x).instance;
        shows_bin[params.scene.instances.at[instance].flags >> instance_bin_shift] = true;
    }
    barrier();

    if (shows_bin[thread]) {
        uint tile_count = gl_NumWorkGroups.x * gl_NumWorkGroups.y;
        uint slot =
            reserve(params.tile_queues, thread, groups_per_tile, tile_count * groups_per_tile, 1) / groups_per_tile;
        params.tiles.at[thread * tile_count + slot] = gl_WorkGroupID.x | gl_WorkGroupID.y << 16;
    }
}
