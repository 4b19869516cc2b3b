#version 460
// Finds how much air is in sight in each column, and in each bundle of them.

#include "render/fog/params.h"
PARAMS(MeasureColumnsParams);

#include "render/common/fog.glsl"

/// A group takes one bundle, with a square of this many threads for each column.
const int team_side = 4;
const int side = fog_bundle_side * team_side;
layout(local_size_x = side, local_size_y = side) in;

/// A pixel's depth, and its place.
shared vec3 farthest[side][side];

vec3 farthest_of_square(ivec2 first, int step) {
    vec3 found = farthest[first.y][first.x];
    [[unroll]] for (int index = 1; index < 16; ++index) {
        vec3 other = farthest[first.y + index / 4 * step][first.x + index % 4 * step];
        found = other.x < found.x ? other : found;
    }
    return found;
}

vec4 reach_of(ivec2 column, int stride, vec3 found) {
    return vec4(depth_ahead(load(params.depth, middle_pixel(column, stride)).x), depth_ahead(found.x), found.yz);
}

void main() {
    ivec2 thread = ivec2(gl_LocalInvocationID);
    ivec2 column = ivec2(gl_GlobalInvocationID) / team_side;
    int stride = FOG.grid.stride;
    ivec2 first = column * stride + thread % team_side;
    ivec2 end = min((column + 1) * stride, params.view.size);
    vec3 found = vec3(2, 0, 0);
    for (int y = first.y; y < end.y; y += team_side) {
        for (int x = first.x; x < end.x; x += team_side) {
            float depth = load(params.depth, ivec2(x, y)).x;
            found = depth < found.x ? vec3(depth, x, y) : found;
        }
    }
    farthest[thread.y][thread.x] = found;
    barrier();
    if (thread % team_side == ivec2(0) && is_inside(column, FOG.grid.size)) {
        found = farthest_of_square(thread, 1);
        farthest[thread.y][thread.x] = found;
        store(params.columns, column, reach_of(column, stride, found));
    }
    barrier();
    if (thread == ivec2(0)) {
        ivec2 bundle = ivec2(gl_WorkGroupID);
        store(params.bundles, bundle,
              reach_of(bundle, stride * fog_bundle_side, farthest_of_square(thread, team_side)));
    }
}
