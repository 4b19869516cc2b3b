#ifndef GLOAM_COMMON_LIGHTS_H
#define GLOAM_COMMON_LIGHTS_H

#include "render/common/clusters.h"
#include "render/common/sky.h"

SHARED_BEGIN

/// From the sun's eye space to texels of the shadow image, and depth.
struct CascadeRecord {
    vec3 scale;
    vec3 offset;
    vec4 limits; ///< The first and last point at which the filter stays within this cascade.
};
ADDRESSABLE(CascadeRecord, 4);

struct ShadowRecord {
    READS(CascadeRecord) cascades;
    mat3 to_sun;       ///< From the world to the sun's eye space.
    vec4 cascade_ends; ///< The last is repeated if there are fewer than four.
    SampledImage maps; ///< 0 if the sun casts no shadows.
};

struct SunRecord {
    ShadowRecord shadow;
    vec3 to_sun;
    SampledImage shadow_mask; ///< The shadow for the G-buffer's pixels; 0 if there is none.
    vec3 illuminance;
    float disc_radius; ///< As a chord of the unit sphere; 0 for no disc.
};
ADDRESSABLE(SunRecord, 16);

/// All the light in the scene.
struct LightingRecord {
    ClusterReader clusters;
    READS(SunRecord) suns;
    SkyRecord sky;
    vec3 ambient;
    SampledImage brdf_table;
    uint sun_count;
    uint sky_lights;
    uint multiscatter;
    uint padding;
};

SHARED_END

#endif
