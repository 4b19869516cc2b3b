#ifndef GLOAM_COMMON_CLUSTERS_H
#define GLOAM_COMMON_CLUSTERS_H

#include "render/common/shared.h"

SHARED_BEGIN

const uint slice_count = 128;

/// The view is cut into columns and rows of tiles, and slices of depth. Each of these slabs has one
/// bit for each light, and a cluster's lights are those that its three slabs share. So there are no
/// lists that could fill up, and lights always come in the same order.
struct ClusterGrid {
    uvec2 tiles;
    vec2 slice_terms; ///< log2(z) * x + y is the slice.
    uint light_count;
    uint words; ///< For each slab.
};

/// A point or spot light, ready for shading.
struct PlacedLight {
    vec3 position;
    float inverse_range_squared;
    vec3 intensity;
    float cone_scale;
    vec3 direction;
    float cone_offset;
};
ADDRESSABLE(PlacedLight, 16);

/// In place of a shadow map: a ray through the voxels.
const uint traced_lamp = ~0U;

struct ClusterReader {
    ClusterGrid grid;
    READS(uint) masks; ///< Of the columns, then the rows, then the slices.
    READS(PlacedLight) lights;
    READS(uint) lamps;   ///< For each light, the index plus one of its shadow, or 0.
    READS(vec4) spheres; ///< Around what each light reaches, in eye space.
};

SHARED_END

#endif
