#ifndef GLOAM_COMMON_COVERS_H
#define GLOAM_COMMON_COVERS_H

#include "render/common/queue.h"
#include "render/common/voxels.h"

SHARED_BEGIN

const uint covered_faces_per_group = 64;

/// A face's colours with all that lies over it.
struct FaceCover {
    uint albedo;
    uint emission;
};
ADDRESSABLE(FaceCover, 8);

struct CoveredFaces {
    VoxelScene voxels;
    READS(Queue) queue;
    WRITES(FaceCover) covers;
    uint capacity;
    uint is_first; ///< The covers hold nothing yet.
};

SHARED_END

#endif
