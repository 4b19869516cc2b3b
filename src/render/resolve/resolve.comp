#version 460
// Fills the G-buffer for one bin's pixels, in the tiles that show it.

#include "render/resolve/params.h"
PARAMS(ResolveParams);

#include "render/common/gbuffer.glsl"
#include "render/common/material.glsl"
#include "render/common/queue.glsl"

layout(local_size_x = resolved_side, local_size_y = resolved_side) in;

void main() {
    if (group_index() >= params.tile_queue.at[0].count) {
        return;
    }
    uint tile = params.tiles.at[group_index() / groups_per_tile];
    uvec2 quarter = uvec2(group_index(), group_index() / 2) % 2;
    ivec2 pixel =
        ivec2(uvec2(tile & 0xFFFF, tile >> 16) * tile_side + quarter * resolved_side + gl_LocalInvocationID.xy);
    if (!is_inside(pixel, params.view.size) || load(params.depth, pixel).x == 0) {
        return;
    }
    uint id = load_bits(params.ids, pixel).x;
    if (is_in(params.instances, candidate_of(id).instance)) {
        store_surface(params.gbuffer, pixel, evaluate_material(locate(id, pixel)));
    }
}
