#version 460
// Follows each edge to its ends, infers from them the line that it stands for, and works out the areas that this cuts
// from the two pixels. SMAA keeps those in tables; here they are integrals of straight lines.
//
// All is written for an edge above its pixel. One to the left is the same with x and y swapped.

#include "render/antialiasing/params.h"
PARAMS(WeighEdgesParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

const int longest_run = 32;
const int longest_stair = 12;
/// How much of the smoothing a real corner gets.
const float corner_rounding = 0.25;

bool is_swapped;

/// `offset` is from this thread's pixel.
bool has_edge(ivec2 offset, bool is_above) {
    ivec2 pixel = ivec2(gl_GlobalInvocationID) + (is_swapped ? offset.yx : offset);
    return all(lessThan(uvec2(pixel), uvec2(params.size))) &&
           (load_bits(params.edges, pixel).x & (is_above != is_swapped ? 1 : 2)) != 0;
}

// Both start at the top left corner of the pixel at (x, y).

bool runs_right(int x, int y) {
    return has_edge(ivec2(x, y), true);
}

bool runs_down(int x, int y) {
    return has_edge(ivec2(x, y), false);
}

/// One end of an outline.
struct End {
    int steps;  ///< From this pixel to the last one.
    float drop; ///< How far the true line lies below the outline there.
};

/// Follows a stair of single steps: to the right if `way.x` is 1, and down if `way.y` is.
End follow_stair(ivec2 way) {
    ivec2 at = ivec2(0);
    for (int steps = 0; steps < longest_stair; ++steps) {
        int corner = at.x + max(way.x, 0);
        // The line passes through the middle of a double step.
        if (!runs_down(corner, at.y + min(way.y, 0))) {
            return End(steps, runs_right(at.x + way.x, at.y) ? -0.5 * way.y : 0);
        }
        at += way;
        if (!runs_right(at.x, at.y)) {
            return End(steps, runs_down(corner, at.y + min(way.y, 0)) ? 0.5 * way.y : 0);
        }
    }
    return End(longest_stair, 0);
}

/// Nothing unless the edge is part of a stair that falls by `fall` in each step to the right.
vec2 stair_areas(int fall) {
    End left = follow_stair(ivec2(-1, -fall));
    End right = follow_stair(ivec2(1, fall));
    int steps = left.steps + right.steps + 1;
    float drop = mix(left.drop, right.drop, (left.steps + 0.5) / steps);
    // A diagonal through the edge's middle cuts a triangle from each pixel.
    return steps < 3 ? vec2(0) : vec2(square(0.5 + drop), square(0.5 - drop)) / 2;
}

/// An end of a straight run.
struct RunEnd {
    End end;
    bool is_crossed;  ///< An edge passes it on both sides.
    bool is_a_corner; ///< The edge that turns from it is no mere step.
};

RunEnd follow_run(int way) {
    for (int steps = 0; steps < longest_run; ++steps) {
        int corner = steps * way + max(way, 0);
        bool turns_down = runs_down(corner, 0);
        bool turns_up = runs_down(corner, -1);
        if (turns_down || turns_up || !runs_right((steps + 1) * way, 0)) {
            return RunEnd(End(steps, (float(turns_down) - float(turns_up)) / 2), turns_down && turns_up,
                          turns_down != turns_up && runs_down(corner, turns_down ? 1 : -2));
        }
    }
    return RunEnd(End(longest_run, 0), false, false);
}

/// Of the line that falls from an end to nothing at the middle of the run: below the edge and above it.
vec2 half_run_areas(RunEnd own, RunEnd other, float run) {
    float drop = own.is_crossed ? -other.end.drop : own.end.drop;
    vec2 heights = saturate(1 - (own.end.steps + vec2(0, 1)) / (run / 2));
    float area = abs(drop) * run / 4 * (square(heights.x) - square(heights.y));
    if (drop == other.end.drop) {
        // A short bump is the top of a curve, which is rounder than two lines.
        area = mix(sqrt(area / 2), area, saturate(run / longest_run));
    }
    return (drop > 0 ? vec2(area, 0) : vec2(0, area)) * (own.is_a_corner ? corner_rounding : 1);
}

vec2 areas() {
    if (!runs_right(0, 0)) {
        return vec2(0);
    }
    vec2 stairs = max(stair_areas(1), stair_areas(-1));
    if (stairs != vec2(0)) {
        return stairs;
    }
    RunEnd left = follow_run(-1);
    RunEnd right = follow_run(1);
    float run = left.end.steps + right.end.steps + 1;
    return half_run_areas(left, right, run) + half_run_areas(right, left, run);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.size)) {
        return;
    }
    is_swapped = false;
    vec2 above = areas();
    is_swapped = true;
    store(params.shares, pixel, vec4(above, areas()));
}
