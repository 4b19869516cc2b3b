#version 460
// Lists the stale bricks that each triangle touches. A group takes a meshlet, and leaves its large triangles to
// LARGE, where a group takes one of those.

#include "render/voxels/params.h"
PARAMS(FindTouchesParams);
#define VOXELS params.voxels

#include "render/common/queue.glsl"
#include "render/common/visibility.glsl"
#include "render/voxels/overlap.glsl"

const int group_size = 1 << triangle_bits;
layout(local_size_x = group_size) in;

/// Visits every `stride`th brick of the triangle's box. Returns false, and does nothing, if that has more than `most`.
bool list_touches(LargeTriangle triangle, int start, int stride, int most) {
    Overlap test = make_overlap(triangle.corners);
    ivec3 window = VOXELS.cascades[triangle.cascade].first / 4;
    ivec3 first = max(test.first >> 4, window);
    ivec3 size = max(min(test.last >> 4, window + cascade_size / 4 - 1) - first + 1, 0);
    int count = size.x * size.y * size.z;
    for (int index = start; index < count && count <= most; index += stride) {
        ivec3 brick = first + place_in_box(index, size);
        uint number = brick_index(triangle.cascade, brick);
        if ((params.list.stale_bits.at[number / 32] >> (number % 32) & 1) != 0 && overlaps(test, brick, 16)) {
            uint slot = reserve(params.list.queue, 0, 1, params.list.capacity, touches_per_group);
            if (slot < params.list.capacity) {
                params.list.touches.at[slot] = Touch(triangle.id, pack_brick(triangle.cascade, brick));
            }
        }
    }
    return count <= most;
}

#ifdef LARGE

void main() {
    if (group_index() < min(params.list.large_queue.at[0].count, params.list.large_capacity)) {
        list_touches(params.list.large.at[group_index()], int(gl_LocalInvocationIndex), group_size,
                     int(bricks_per_cascade));
    }
}

#else

void main() {
    if (group_index() >= params.meshlets.queue.at[0].count) {
        return;
    }
    uint number = params.meshlets.numbers.at[params.meshlets.first.at[0] + group_index()];
    Candidate candidate = params.candidates.at[number];
    Meshlet meshlet = params.scene.instances.at[candidate.instance].mesh.at[0].meshlets.at[meshlet_of(candidate)];
    if (gl_LocalInvocationIndex >= meshlet.triangle_count) {
        return;
    }
    uint id = number << triangle_bits | gl_LocalInvocationIndex;
    uint cascade = view_of(candidate);
    Triangle source = load_triangle(id);
    LargeTriangle triangle = LargeTriangle(4 * mat3(to_grid(cascade, corner_position(source, 0)),
                                                    to_grid(cascade, corner_position(source, 1)),
                                                    to_grid(cascade, corner_position(source, 2))),
                                           id, cascade);
    const int most_for_one_thread = 12;
    if (!list_touches(triangle, 0, 1, most_for_one_thread)) {
        uint slot = reserve(params.list.large_queue, 0, 1, params.list.large_capacity, 1);
        if (slot < params.list.large_capacity) {
            params.list.large.at[slot] = triangle;
        }
    }
}

#endif
