#version 460
// How much of a sun each pixel of the G-buffer sees.

#include "render/shadows/params.h"
PARAMS(ShadowMaskParams);

#include "render/common/gbuffer.glsl"
#include "render/common/sun_shadow.glsl"

layout(local_size_x = mask_group_side, local_size_y = mask_group_side) in;

bool can_be_lit(Surface surface) {
#ifdef LAYERED
    return true; // light may come through it, or a coat may face another way
#else
    return dot(surface.normal, toward_sun(params.shadow)) > 0;
#endif
}

#ifdef SOFT_SHADOWS

const int glance_taps = 4;
/// Of the texels that the group has glanced at: how many are open, and in the high half how many hold casters.
shared uint votes;

uint glance(Receiver receiver, Layers layers) {
    CascadeRecord cascade = params.shadow.cascades.at[cascade_of(params.shadow, receiver.z)];
    ShadowLookup at = look_up_cascade(params.shadow, cascade, receiver, layers, receiver.normal);
    vec2 direction = vec2(cos(2 * pi * receiver.noise), sin(2 * pi * receiver.noise));
    float open = 0;
    [[unroll]] for (int tap = 0; tap < glance_taps; ++tap) {
        float share = (tap + fract(17 * receiver.noise)) / glance_taps;
        vec2 corner = floor(at.place + direction * (search_reach(at) * square(share)) + 0.5);
        open += dot(step(gather_casters(at, corner), thresholds(at, corner)), vec4(1));
        direction = next_direction(direction);
    }
    return uint(open) | (4 * glance_taps - uint(open)) << 16;
}

/// Most groups lie wholly in light or in shadow. A few taps from each pixel tell that more surely than one pixel's
/// whole search would. All threads must call it.
bool may_have_penumbra(bool is_lit, Receiver receiver, Layers layers) {
    const uint quorum = 256;
    if (gl_LocalInvocationIndex == 0) {
        votes = 0;
    }
    barrier();
    if (is_lit && receiver.z < params.shadow.cascade_ends.w) {
        atomicAdd(votes, glance(receiver, layers));
    }
    barrier();
    uvec2 counts = uvec2(votes & 0xFFFF, votes >> 16);
    return min(counts.x, counts.y) > 0 || counts.x + counts.y < quorum;
}

#endif

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    bool is_mine = is_inside(pixel, params.view.size);
    float depth = is_mine ? load(params.gbuffer.depth, pixel).x : 0;
    Surface surface;
    Receiver receiver;
    bool is_lit = false;
    if (depth > 0) {
        surface = load_surface(params.gbuffer, pixel);
        receiver = make_receiver(params.style, surface, pixel, linear_depth(depth), true);
        is_lit = can_be_lit(surface);
    }
    ShadowStyle style = params.style;
#ifdef SOFT_SHADOWS
    style.is_soft = uint(may_have_penumbra(is_lit, receiver, surface.layers));
#endif
    vec2 visibility = vec2(depth == 0);
    if (is_lit) {
        visibility = sun_visibility(style, params.shadow, receiver, surface.layers);
    }
    if (is_mine) {
        store(params.mask, pixel, vec4(visibility, 0, 0));
    }
}
