#ifndef GLOAM_COMMON_PROBES_H
#define GLOAM_COMMON_PROBES_H

#include "render/common/voxels.h"

SHARED_BEGIN

/// Spherical harmonics of two bands. For each of red, green and blue: the mean over all directions of the luminance
/// from there times that direction, and then the plain mean.
struct Probe {
    ARRAY(vec4, 3) channels;
};
ADDRESSABLE(Probe, 16);

/// A window onto an endless grid of probes, stored wrapped.
struct ProbeGrid {
    vec3 origin; ///< Of probe 0.
    float spacing;
    ivec3 first; ///< Below `size`.
    ivec3 size;
    uint start; ///< Its first probe in the array.
    uint padding;
};

/// Light in the air, finest grid first.
struct ProbeVolume {
    READS(Probe) probes;
    ARRAY(ProbeGrid, max_voxel_cascades) grids;
    uint grid_count; ///< 0 if there is no volume.
    uint padding;
};

SHARED_END

#endif
