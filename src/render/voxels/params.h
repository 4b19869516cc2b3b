#ifndef GLOAM_VOXELS_PARAMS_H
#define GLOAM_VOXELS_PARAMS_H

#include "render/common/queue.h"
#include "render/common/records.h"
#include "render/common/view.h"
#include "render/common/visibility.h"
#include "render/common/voxels.h"

SHARED_BEGIN

const uint faces_per_group = 64;
const uint touches_per_group = 64;

/// A stale brick is its cascade and its place, in bytes from the lowest, with this flag if it has just scrolled in.
const uint brick_is_new = 1U << 31U;

/// A triangle that touches an eighth of a stale brick.
struct Touch {
    uint id;
    uint octant;
};
ADDRESSABLE(Touch, 8);

struct LargeTriangle {
    mat3 corners; ///< In cells.
    uint id;
    uint cascade;
};
ADDRESSABLE(LargeTriangle, 4);

/// What triangles add to a face, times their weights. Integers sum alike in any order.
struct FacePaint {
    uint weight;
    ARRAY(uint, 3) albedo;
    ARRAY(uint, 3) normal;
    ARRAY(uint, 6) emission; ///< The low and high half of each channel.
};
ADDRESSABLE(FacePaint, 4);

struct FacePool {
    WRITES(uint) slots;
    WRITES(Face) faces;
    WRITES(FaceGlow) glows;
    WRITES(FacePaint) paints;
    WRITES(Queue) queue;
    WRITES(uint) free; ///< A signed count, and then that many faces.
    uint capacity;
    uint padding;
};

struct StaleBricksParams {
    VoxelScene voxels;
    READS(uint) stale;
    WRITES(uint) blocks;
    WRITES(uvec2) bricks;
    WRITES(uvec2) cells;
    FacePool pool; ///< Unset if only occupancy is wanted.
    uint stale_count;
};

struct TouchList {
    WRITES(Touch) touches;
    WRITES(Queue) queue;
    READS(uint) stale_bits; ///< One for each brick.
    uint capacity;
    uint large_capacity;
    WRITES(LargeTriangle) large;
    WRITES(Queue) large_queue;
};

struct FindTouchesParams {
    VoxelScene voxels;
    SceneRecord scene;
    TouchList list;
    READS(Candidate) candidates;
    MeshletList meshlets;
    WRITES(uint) stamps; ///< The candidates that are runs of surfels. It has room for all.
    WRITES(Queue) stamp_queue;
    WRITES(uint) foliage; ///< Candidates, likewise.
    WRITES(Queue) foliage_queue;
};

struct FillVoxelsParams {
    View view;
    VoxelScene voxels;
    SceneRecord scene;
    READS(Candidate) candidates;
    READS(Touch) touches;
    READS(uint) stamps;
    READS(Queue) queue; ///< Of one of those.
    READS(uint) stale_bits;
    WRITES(uint) cells;
    WRITES(FacePaint) paints;
    InstanceRange instances;
    uint capacity;
    float footprint;
};

SHARED_END

#endif
