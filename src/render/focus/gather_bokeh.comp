#version 460
// Each point spreads its light evenly over its disc, and this gathers the discs that reach a texel. Those of nearer
// surfaces cover it. Those of farther ones show only as far as its own blur makes it see-through, so nothing sharp has
// a halo.

#include "render/focus/params.h"
PARAMS(GatherBokehParams);

#include "render/focus/blur.glsl"

layout(local_size_x = focus_group_side, local_size_y = focus_group_side) in;

shared int least;

/// Finds the least blur, in sixteenths, among the groups that could reach this one.
void survey_groups() {
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0) {
        least = 1 << 30;
    }
    barrier();
    int reach = int(ceil(params.most_blur / focus_group_side));
    int side = 2 * reach + 1;
    float own_greatest = load(params.ranges, ivec2(gl_WorkGroupID)).y;
    for (int index = int(thread); index < side * side; index += int(focus_group_side * focus_group_side)) {
        ivec2 offset = ivec2(index % side, index / side) - reach;
        vec2 range =
            load(params.ranges, clamp(ivec2(gl_WorkGroupID) + offset, ivec2(0), ivec2(gl_NumWorkGroups) - 1)).xy;
        float gap = length(vec2(max(abs(offset) - 1, 0))) * focus_group_side;
        if (gap <= max(-range.x, min(range.y, own_greatest))) {
            atomicMin(least, int(range.x * 16));
        }
    }
    barrier();
}

vec4 tap_at(ivec2 offset) {
    return load(params.coarse, clamp(ivec2(gl_GlobalInvocationID) + offset, ivec2(0), params.size - 1));
}

float share_of_disc(float radius, ivec2 tap) {
    return within(radius, tap) / (pi * (square(radius) + 1.0 / 12));
}

void main() {
    survey_groups();
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    float blur = tap_at(ivec2(0)).w;
    float nearest = least / 16.0;
    float reach = max(abs(blur), frontness(blur, nearest) > 0 ? -nearest : 0);
    // Every texel in reach is read. Fewer would turn a small light into a disc of dots.
    vec4 own = vec4(0);
    vec4 front = vec4(0);
    for (int y = -half_row(reach, 0); y <= half_row(reach, 0); ++y) {
        for (int x = -half_row(reach, y); x <= half_row(reach, y); ++x) {
            vec4 other = tap_at(ivec2(x, y));
            float is_in_front = frontness(blur, other.w);
            float shown_radius = blur > 0 ? clamp(other.w, 0, blur) : -blur;
            own += vec4(other.rgb, 1) * (share_of_disc(shown_radius, ivec2(x, y)) * (1 - is_in_front));
            front += vec4(other.rgb, 1) * (share_of_disc(abs(other.w), ivec2(x, y)) * is_in_front);
        }
    }
    store(params.own, texel, vec4(own.rgb / own.w, blur));
    store(params.front, texel, front / max(front.w, 1));
}
