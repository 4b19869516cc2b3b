#version 460
// Rewrites the G-buffer where decals change it. A thread reads and writes its own pixel only.

#include "render/decals/params.h"
PARAMS(ApplyDecalsParams);

#include "render/common/decals.glsl"
#include "render/common/gbuffer.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    uvec3 words = decal_words(pixel);
    if (words.x >= words.y || !is_inside(pixel, params.view.size)) {
        return;
    }
    float depth = load(params.before.depth, pixel).x;
    if (depth == 0) {
        return;
    }
    Surface before = load_surface(params.before, pixel);
    Surface after = before;
    add_decals(after, pixel, linear_depth(depth), words);
    if (after != before) {
        store_surface(params.after, pixel, after);
    }
}
