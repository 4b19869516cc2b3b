#version 460
// How much of a sun each pixel of the G-buffer sees.

#include "render/shadows/params.h"
PARAMS(ShadowMaskParams);

#include "render/common/gbuffer.glsl"
#include "render/common/sun_shadow.glsl"
#include "render/common/view.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    float depth = load(params.gbuffer.depth, pixel).x;
    vec2 visibility = vec2(1);
    if (depth > 0) {
        float z = linear_depth(depth);
        visibility = sun_visibility(params.shadow, load_surface(params.gbuffer, pixel), world_position(pixel, z), z,
                                    normalize(view_ray(pixel)));
    }
    store(params.mask, pixel, vec4(visibility, 0, 0));
}
