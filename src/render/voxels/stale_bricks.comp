#version 460
// One thread for each voxel of each stale brick. CLEAR empties it before the triangles are marked. Then SUM sets the
// bits above it and frees its faces that are gone, and COVER gives it those that it lacks, ready for paint.

#include "render/voxels/params.h"
PARAMS(StaleBricksParams);
#define VOXELS params.voxels

#include "render/common/queue.glsl"
#include "render/voxels/overlap.glsl"

layout(local_size_x = 64) in;

bool is_empty(uint cascade, ivec3 voxel) {
    return params.cells.at[voxel_index(cascade, voxel)] == uvec2(0);
}

bool looks_into_air(uint cascade, ivec3 voxel, uint direction) {
    ivec3 ahead = voxel + direction_step(direction);
    return is_in_window(cascade, ahead) && is_empty(cascade, ahead);
}

shared uint occupied[2];

/// Returns whether any voxel was occupied before.
bool sum_brick(uint brick, bool is_occupied) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < 2) {
        occupied[thread] = 0;
    }
    bool was_occupied = has_bit(params.bricks.at[brick], thread);
    barrier();
    if (is_occupied) {
        atomicOr(occupied[thread / 32], 1U << (thread % 32));
    }
    barrier();
    if (thread == 0) {
        params.bricks.at[brick] = uvec2(occupied[0], occupied[1]);
        if ((occupied[0] | occupied[1]) != 0) {
            atomicOr(params.blocks.at[brick / 32], 1U << (brick % 32));
        } else {
            atomicAnd(params.blocks.at[brick / 32], ~(1U << (brick % 32)));
        }
    }
    return was_occupied;
}

void free_faces(uint cascade, ivec3 voxel, bool keeps_some) {
    for (uint direction = 0; direction < 6; ++direction) {
        uint side = side_index(cascade, voxel, direction);
        uint face = params.pool.slots.at[side];
        if (face != 0 && direction_of_face(params.pool.faces.at[face - 1].key) == direction &&
            !(keeps_some && looks_into_air(cascade, voxel, direction))) {
            params.pool.slots.at[side] = 0;
            params.pool.faces.at[face - 1].key &= ~face_is_live;
            params.pool.glows.at[face - 1] = FaceGlow(0, params.pool.glows.at[face - 1].generation + 1);
            params.pool.free.at[1 + atomicAdd(params.pool.free.at[0], 1)] = face;
        }
    }
}

/// Its index plus one, or 0 if the pool is full. Which one it is depends on timing, so nothing else may.
uint take_face() {
    int left = int(atomicAdd(params.pool.free.at[0], ~0U));
    if (left > 0) {
        return params.pool.free.at[left];
    }
    atomicAdd(params.pool.free.at[0], 1);
    uint index = reserve(params.pool.queue, 0, 1, params.pool.capacity, faces_per_group);
    if (index >= params.pool.capacity) {
        return 0;
    }
    params.pool.glows.at[index] = FaceGlow(0, 0);
    return index + 1;
}

void cover(uint cascade, ivec3 voxel) {
    for (uint direction = 0; direction < 6; ++direction) {
        if (!looks_into_air(cascade, voxel, direction)) {
            continue;
        }
        uint side = side_index(cascade, voxel, direction);
        uint face = params.pool.slots.at[side];
        bool is_new = face == 0;
        if (is_new) {
            params.pool.slots.at[side] = face = take_face();
        }
        if (face != 0) {
            uint key =
                voxel_index(cascade, voxel) | direction << face_direction_shift | face_is_live | face_is_repainted;
            params.pool.faces.at[face - 1] = Face(key, is_new ? 0 : params.pool.faces.at[face - 1].phases, 0, 0, 0);
            params.pool.paints.at[face - 1] = FacePaint(0, uint[](0, 0, 0), uint[](0, 0, 0), uint[](0, 0, 0, 0, 0, 0));
        }
    }
}

void main() {
    if (group_index() >= params.stale_count) {
        return;
    }
    uint stale = params.stale.at[group_index()];
    uint cascade = cascade_of_place(stale);
    ivec3 voxel = unpack_place(stale) * 4 + place_of_bit(gl_LocalInvocationIndex);
#if defined(CLEAR)
    params.cells.at[voxel_index(cascade, voxel)] = uvec2(0);
#elif defined(SUM)
    bool is_occupied = !is_empty(cascade, voxel);
    if (sum_brick(brick_index(cascade, voxel >> 2), is_occupied) && IS_SET(params.pool.slots)) {
        free_faces(cascade, voxel, is_occupied && (stale & brick_is_new) == 0);
    }
#else
    if (!is_empty(cascade, voxel)) {
        cover(cascade, voxel);
    }
#endif
}
