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
    return load(params.softened, clamp(ivec2(gl_GlobalInvocationID) + offset, ivec2(0), params.size - 1));
}

/// How much of a tap lies within a disc. Both are in strides.
float within(float radius, ivec2 tap) {
    return saturate(radius + 0.5 - length(vec2(tap)));
}

/// How far to each side a row of taps meets a disc.
int half_row(float radius, int row) {
    return int(sqrt(max(square(radius + 0.5) - row * row, 0)));
}

/// The mean over the texel's own disc, of all that is not in front of it.
vec3 gather_own(float blur) {
    int stride = stride_for(blur, params.dense_radius);
    float radius = abs(blur) / stride;
    vec4 sum = vec4(0);
    for (int y = -half_row(radius, 0); y <= half_row(radius, 0); ++y) {
        for (int x = -half_row(radius, y); x <= half_row(radius, y); ++x) {
            vec4 other = tap_at(ivec2(x, y) * stride);
            sum += vec4(other.rgb, 1) * (within(radius, ivec2(x, y)) * (1 - frontness(blur, other.w)));
        }
    }
    return sum.rgb / sum.w;
}

/// The discs in front that are gathered at this stride, and no wider than `widest`.
vec4 gather_front(float blur, int stride, float widest) {
    float reach = min(widest / stride, params.dense_radius);
    vec4 sum = vec4(0);
    for (int y = -half_row(reach, 0); y <= half_row(reach, 0); ++y) {
        for (int x = -half_row(reach, y); x <= half_row(reach, y); ++x) {
            vec4 other = tap_at(ivec2(x, y) * stride);
            float radius = abs(other.w) / stride;
            if (stride_for(other.w, params.dense_radius) == stride) {
                float area = pi * (square(radius) + 1.0 / 12);
                sum += vec4(other.rgb, 1) * (frontness(blur, other.w) * within(radius, ivec2(x, y)) / area);
            }
        }
    }
    return sum;
}

void main() {
    survey_groups();
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    float blur = load(params.softened, texel).w;
    store(params.own, texel, vec4(gather_own(blur), blur));

    float nearest = least / 16.0;
    float widest = max(-nearest, blur);
    vec4 front = vec4(0);
    if (frontness(blur, nearest) > 0) {
        for (int stride = stride_for(widest, params.dense_radius); stride > 0; --stride) {
            front += gather_front(blur, stride, widest);
        }
    }
    store(params.front, texel, front / max(front.w, 1));
}
