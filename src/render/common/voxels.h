// The voxel scene. Each cascade is a window onto an endless grid, stored wrapped so that scrolling moves nothing.
// Three levels of 4x4x4 bits tell what is occupied: a block's bricks, a brick's voxels and a voxel's cells.
// Light is kept on faces: the sides of occupied voxels that look into empty ones.
#ifndef GLOAM_COMMON_VOXELS_H
#define GLOAM_COMMON_VOXELS_H

#include "render/common/shared.h"

SHARED_BEGIN

const uint max_voxel_cascades = 8;
/// In voxels.
const int cascade_width = 128;
const int cascade_height = 64;
const uint bricks_per_cascade = cascade_width * cascade_width * cascade_height / 64;

struct VoxelCascade {
    vec3 origin; ///< Of voxel 0.
    float voxel; ///< Its side.
    ivec3 first; ///< The window's first voxel: a multiple of 4, below the window's size.
    uint padding;
};

struct Face {
    uint key;    ///< Its voxel and direction, and flags.
    uint phases; ///< A bit for each of its samples that has been taken.
    uint albedo;
    uint normal; ///< Of the surface below it.
    uint emission;
};
ADDRESSABLE(Face, 4);

/// What rays see of a face.
struct FaceGlow {
    uint luminance;
    uint generation; ///< Changes when its slot is freed.
};
ADDRESSABLE(FaceGlow, 8);

struct VoxelScene {
    READS(uvec2) blocks;
    READS(uvec2) bricks;
    READS(uvec2) voxels;
    READS(uint) face_slots; ///< For each side between two voxels, its face's index plus one, or 0.
    READS(Face) faces;
    READS(FaceGlow) glows;
    ARRAY(VoxelCascade, max_voxel_cascades) cascades;
    vec3 low; ///< With `high`, a box around all that is occupied.
    vec3 high;
    uint cascade_count; ///< 0 if there are no voxels.
    uint padding;
};

SHARED_END

#endif
