#ifndef GLOAM_LIGHTING_PARAMS_H
#define GLOAM_LIGHTING_PARAMS_H

#include "render/common/clusters.h"
#include "render/common/gbuffer.h"
#include "render/common/records.h"
#include "render/common/sky.h"
#include "render/common/view.h"

SHARED_BEGIN

const uint lights_per_group = 128;
const uint slabs_per_group = 64;

struct PlaceLightsParams {
    View view;
    SplitPosition eye;
    READS(LightRecord) records;
    WRITES(PlacedLight) lights;
    WRITES(vec4) spheres;
    uint count;
    float negligible_lux; ///< Where a light with no range ends.
};

struct AssignLightsParams {
    View view;
    ClusterGrid grid;
    READS(vec4) spheres;
    WRITES(uint) masks;
};

struct SunRecord {
    vec3 to_sun;
    SampledImage shadow_mask; ///< 0 if it casts no shadows.
    vec3 illuminance;
    float disc_radius; ///< As a chord of the unit sphere; 0 for no disc.
};
ADDRESSABLE(SunRecord, 16);

struct ShadeParams {
    View view;
    ClusterReader clusters;
    READS(SunRecord) suns;
    READS(float) pre_exposure;
    GBufferReader gbuffer;
    SkyRecord sky;
    vec3 ambient;
    SampledImage brdf_table;
    StorageImage color;
    uint sun_count;
    uint sky_lights;
    uint multiscatter;
    float brightest; ///< That `color` can hold.
};

SHARED_END

#endif
