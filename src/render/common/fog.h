#ifndef GLOAM_COMMON_FOG_H
#define GLOAM_COMMON_FOG_H

#include "render/common/shared.h"

SHARED_BEGIN

/// A grid's slices lie side by side in one image.
const int fog_slices_per_row = 8;

/// The view, cut into columns of pixels and slices of depth. Slice s starts at start + base (2^(s growth) - 1).
struct FogGrid {
    ivec2 size;
    int stride; ///< A column's width in pixels.
    int slices; ///< 0 if there is no grid.
    float start;
    float base;
    float growth;
};

struct FogRecord {
    FogGrid grid;
    vec3 albedo;
    float extinction;
    vec3 emission;
    float anisotropy;
    float height;
    float inverse_falloff;
    SampledImage sums;        ///< From the eye to each froxel's far end: the light that is added, and the opacity.
    SampledImage volume_sums; ///< Likewise the optical depth of the fog volumes; 0 if there are none.
    uint is_on;
};

SHARED_END

#endif
