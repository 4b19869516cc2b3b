#version 460
// Lists the eighths of stale bricks that each triangle touches. A group takes a meshlet, and leaves its large
// triangles to LARGE, where a group takes one of those. Runs of surfels, and meshlets of foliage, get lists of their
// own.

#include "render/voxels/params.h"
PARAMS(FindTouchesParams);
#define VOXELS params.voxels

#include "render/common/queue.glsl"
#include "render/common/visibility.glsl"
#include "render/voxels/overlap.glsl"
#include "render/voxels/specks.glsl"

const int group_size = 1 << triangle_bits;
layout(local_size_x = group_size) in;

ivec3 octant_of(ivec3 brick, uint number) {
    return brick * 2 + (ivec3(number) >> ivec3(0, 1, 2) & 1);
}

void list_octants(LargeTriangle triangle, Overlap test, ivec3 brick) {
    uint touched = 0;
    [[unroll]] for (uint number = 0; number < 8; ++number) {
        ivec3 octant = octant_of(brick, number);
        touched |= uint(octant == clamp(octant, test.first >> 3, test.last >> 3) && overlaps(test, octant, 8))
                   << number;
    }
    uint slot = reserve(params.list.queue, 0, bitCount(touched), params.list.capacity, touches_per_group);
    for (; touched != 0 && slot < params.list.capacity; ++slot) {
        params.list.touches.at[slot] =
            Touch(triangle.id, pack_place(triangle.cascade, octant_of(brick, take_bit(touched))));
    }
}

/// Visits every `stride`th brick of the triangle's box. Returns false, and does nothing, if that has more than `most`.
bool list_touches(LargeTriangle triangle, int start, int stride, int most) {
    Overlap test = make_overlap(triangle.corners);
    ivec3 window = VOXELS.cascades[triangle.cascade].first / 4;
    ivec3 first = max(test.first >> 4, window);
    ivec3 size = max(min(test.last >> 4, window + cascade_size / 4 - 1) - first + 1, 0);
    int count = size.x * size.y * size.z;
    for (int index = start; index < count && count <= most; index += stride) {
        ivec3 brick = first + place_in_box(index, size);
        if (is_stale(params.list.stale_bits, triangle.cascade, brick) && overlaps(test, brick, 16)) {
            list_octants(triangle, test, brick);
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
    bool has_surfels = meshlet.vertex_count == 0;
    if (has_surfels && gl_LocalInvocationIndex == 0) {
        params.stamps.at[reserve(params.stamp_queue, 0, 1, most_queued, 1)] = number;
    }
    if (has_surfels || gl_LocalInvocationIndex >= meshlet.triangle_count) {
        return;
    }
    uint id = number << triangle_bits | gl_LocalInvocationIndex;
    uint cascade = view_of(candidate);
    Triangle source = load_triangle(id);
    if (has_flag(source.instance, instance_is_foliage) && gl_LocalInvocationIndex == 0) {
        params.foliage.at[reserve(params.foliage_queue, 0, 1, most_queued, 1)] = number;
    }
    if (specks_in(cascade, source) > 0) {
        return;
    }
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
