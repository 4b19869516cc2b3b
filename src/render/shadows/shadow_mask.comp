#version 460
// How much of a sun each pixel of the G-buffer sees.

#include "render/shadows/params.h"
PARAMS(ShadowMaskParams);

#include "render/common/gbuffer.glsl"
#include "render/common/sun_shadow.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

bool can_be_lit(Surface surface) {
#ifdef LAYERED
    return true; // light may come through it, or a coat may face another way
#else
    return dot(surface.normal, toward_sun(params.shadow)) > 0;
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    float depth = load(params.gbuffer.depth, pixel).x;
    vec2 visibility = vec2(1);
    if (depth > 0) {
        Surface surface = load_surface(params.gbuffer, pixel);
        Receiver receiver = make_receiver(params.style, surface, pixel, linear_depth(depth), true);
        visibility = vec2(0);
        if (can_be_lit(surface)) {
            visibility = sun_visibility(params.style, params.shadow, receiver, surface.layers);
        }
    }
    store(params.mask, pixel, vec4(visibility, 0, 0));
}
