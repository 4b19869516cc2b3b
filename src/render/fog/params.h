#ifndef GLOAM_FOG_PARAMS_H
#define GLOAM_FOG_PARAMS_H

#include "render/common/lights.h"
#include "render/common/view.h"

SHARED_BEGIN

const int most_fog_slices = 64;
/// The side of a workgroup that gathers indirect light or sums slices.
const uint fog_gather_side = 4;
/// The block of froxels that a workgroup lights.
const uint fog_group_side = 8;
const uint fog_group_slices = scan_size / (fog_group_side * fog_group_side);
/// Indirect light is smooth, and is found once for a square of columns this wide.
const int fog_bundle_side = 4;

struct FogVolumeRecord {
    mat3 to_unit; ///< With `center`, to where the shape runs from -1 to 1.
    vec3 center;
    vec3 albedo;
    float extinction;
    vec3 emission;
    float inverse_softness;
    float radius; ///< Of a sphere around it.
    uint is_sphere;
};
ADDRESSABLE(FogVolumeRecord, 8);

/// A column's texel holds how far ahead its middle pixel sees, how far its farthest does, and which pixel that is.
struct MeasureColumnsParams {
    View view;
    LightingRecord lighting;
    SampledImage depth;
    StorageImage columns;
    StorageImage bundles;
};

struct GatherAirParams {
    View view;
    LightingRecord lighting;
    SampledImage bundles;
    StorageImage indirect; ///< Times a weight, and that weight.
};

struct LightAirParams {
    View view;
    LightingRecord lighting;
    READS(FogVolumeRecord) volumes;
    uint volume_count;
    int steps; ///< The most shadow lookups for one light in one froxel.
    SampledImage columns;
    SampledImage indirect;      ///< 0 without GI.
    StorageImage colors;        ///< The fog's luminance where it is thick, times a weight, and that weight.
    StorageImage volume_depths; ///< The volumes' optical depth, likewise.
};

struct SumAirParams {
    View view;
    LightingRecord lighting;
    SampledImage colors;
    SampledImage volume_depths;
    StorageImage sums;
    StorageImage volume_sums;
};

struct ApplyFogParams {
    View view;
    LightingRecord lighting;
    READS(float) pre_exposure;
    SampledImage depth;
    SampledImage clear;
    StorageImage color; ///< The same image.
    float brightest;
};

SHARED_END

#endif
