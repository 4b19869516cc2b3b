#ifndef GLOAM_COMMON_LIGHTS_H
#define GLOAM_COMMON_LIGHTS_H

#include "render/common/clusters.h"
#include "render/common/fog.h"
#include "render/common/probes.h"
#include "render/common/reflection_probes.h"
#include "render/common/shadows.h"
#include "render/common/sky.h"

SHARED_BEGIN

struct SunRecord {
    ShadowRecord shadow;
    vec3 to_sun;
    SampledImage shadow_mask; ///< The shadow for the G-buffer's pixels; 0 if there is none.
    vec3 illuminance;
    float disc_radius; ///< As a chord of the unit sphere; 0 for no disc.
    CloudShadow clouds;
};
ADDRESSABLE(SunRecord, 8);

/// All the light in the scene.
struct LightingRecord {
    ClusterReader clusters;
    READS(SunRecord) suns;
    READS(LampRecord) lamps;
    ShadowStyle shadow_style;
    FogRecord fog; ///< Off until the opaque surfaces have been fogged.
    VoxelScene voxels;
    ProbeVolume volume;
    ReflectionProbeList reflection_probes;
    SkyRecord sky;
    SkyRecord indirect_sky; ///< Black if the sky is only a backdrop.
    AirRecord air;
    vec3 ambient;
    SampledImage brdf_table;
    uint sun_count;
    SampledImage ambience; ///< Of the pixels of the depth image; 0 without GI.
    uint has_ambience;     ///< From the sky or from GI.
    uint multiscatter;
    uint padding;
    SampledImage lamp_atlas;
};

SHARED_END

#endif
