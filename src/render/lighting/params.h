#ifndef GLOAM_LIGHTING_PARAMS_H
#define GLOAM_LIGHTING_PARAMS_H

#include "render/common/decals.h"
#include "render/common/gbuffer.h"
#include "render/common/lights.h"
#include "render/common/records.h"
#include "render/common/view.h"
#include "render/common/visibility.h"

SHARED_BEGIN

const uint lights_per_group = 128;
const uint slabs_per_group = 64;
const uint refined_group_side = 8;

struct PlaceLightsParams {
    View view;
    SplitPosition eye;
    READS(LightRecord) records;
    READS(uint) lamp_slots; ///< The lights that have shadow maps, rising.
    READS(uint) traced_slots;
    WRITES(PlacedLight) lights;
    WRITES(uint) lamps;
    WRITES(vec4) spheres;
    uint count;
    uint lamp_count;
    uint traced_count;
    float negligible_lux; ///< Where a light with no range ends.
};

struct AssignLightsParams {
    View view;
    ClusterGrid grid;
    READS(vec4) spheres;
    WRITES(uint) masks;
};

struct ShadeParams {
    View view;
    LightingRecord lighting;
    READS(float) pre_exposure;
    SceneRecord scene;
    READS(Candidate) candidates; ///< With `ids`, for forward shading.
    SampledImage ids;
    GBufferReader gbuffer;   ///< Forward shading has only its depth.
    InstanceRange instances; ///< Forward shading takes only these.
    StorageImage color;
    float footprint;
    float brightest;    ///< That `color` can hold.
    DecalReader decals; ///< For forward shading.
    // For `refine_lamps`, or 0.
    StorageImage deferred_lamps;
    StorageImage backlight;
};

struct RefineLampsParams {
    View view;
    LightingRecord lighting;
    READS(float) pre_exposure;
    READS(uint) lamp_slots;
    GBufferReader gbuffer;
    SampledImage deferred_lamps;
    SampledImage backlight;
    SampledImage shaded;
    StorageImage color; ///< The same image.
    uint lamp_count;
    float brightest;
};

SHARED_END

#endif
