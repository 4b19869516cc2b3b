#version 460
// Each point spreads its light evenly over its disc, and this gathers the discs that reach a texel. Those of nearer
// surfaces cover it. Those of farther ones show only as far as its own blur makes it see-through, so nothing sharp has
// a halo.

#include "render/focus/params.h"
PARAMS(GatherBokehParams);

#include "render/common/sampling.glsl"
#include "render/focus/blur.glsl"

layout(local_size_x = focus_group_side, local_size_y = focus_group_side) in;

const float taps_per_texel = 1.5;
/// A smaller disc stays within its own pixel.
const float least_blur = 0.25;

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

vec4 tap_at(vec2 offset) {
    return load(params.softened, clamp(ivec2(gl_GlobalInvocationID) + ivec2(round(offset)), ivec2(0), params.size - 1));
}

int tap_count(float radius) {
    return int(clamp(taps_per_texel * pi * square(radius), 12, params.most_taps));
}

/// How much of a tap this far away lies within a disc.
float within(float radius, float distance) {
    return saturate(radius - distance + 0.5);
}

/// The mean over the texel's own disc, of all that is not in front of it.
vec3 gather_own(vec4 own, vec2 direction) {
    float radius = abs(own.w);
    int taps = tap_count(radius);
    vec4 sum = vec4(own.rgb, 1) * 1e-3;
    for (int tap = 0; tap < taps; ++tap) {
        vec4 other = tap_at(direction * (radius * sqrt((tap + 0.5) / taps)));
        direction = next_direction(direction);
        sum += vec4(other.rgb, 1) * (1 - frontness(own.w, other.w));
    }
    return sum.rgb / sum.w;
}

/// The taps crowd toward the middle, where the small discs are.
vec4 gather_front(float own_blur, float radius, vec2 direction) {
    int taps = tap_count(radius);
    vec4 sum = vec4(0);
    for (int tap = 0; tap < taps; ++tap) {
        float share = (tap + 0.5) / taps;
        float distance = radius * share * (0.5 + 0.5 * share);
        float area = 2 * distance * radius * (0.5 + share) / taps; // over pi
        vec4 other = tap_at(direction * distance);
        direction = next_direction(direction);
        float disc = abs(other.w);
        float spreads = frontness(own_blur, other.w) * saturate(2 * disc - 1);
        sum += vec4(other.rgb, 1) * (spreads * within(disc, distance) * area / max(square(disc), 0.25));
    }
    return sum / max(sum.w, 1);
}

void main() {
    survey_groups();
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    vec4 own = load(params.softened, texel);
    // All texels turn their taps alike, which keeps the cache warm and the discs smooth.
    vec2 direction = vec2(cos(2 * pi * params.phase), sin(2 * pi * params.phase));
    // A sharp texel's colour must not be enlarged into its blurred neighbours.
    float weight = clamp(square(own.w), 1.0 / 64, 1);
    store(params.own, texel, vec4(abs(own.w) > least_blur ? gather_own(own, direction) : own.rgb, 1) * weight);

    float nearest = least / 16.0;
    float widest = max(-nearest, own.w);
    bool may_be_covered = frontness(own.w, nearest) > 0 && widest > 0.5;
    store(params.front, texel, may_be_covered ? gather_front(own.w, widest + 0.5, direction) : vec4(0));
}
