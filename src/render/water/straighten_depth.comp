#version 460
// Turns the depths of a view whose near plane is tilted into the usual ones.

#include "render/water/params.h"
PARAMS(StraightenDepthParams);

#include "render/common/images.glsl"
#include "render/common/view.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (is_inside(pixel, params.view.size)) {
        float tilted = load(params.tilted, pixel).x;
        float inverse_z = ((tilted - 1) / params.tilt + view_ray(pixel).y) / params.height;
        float depth = (inverse_z - params.view.depth_terms.y) / params.view.depth_terms.x;
        store(params.depth, pixel, vec4(tilted > 0 ? clamp(depth, 1e-9, 1) : 0));
    }
}
