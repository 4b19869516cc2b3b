#ifndef GLOAM_SKY_PARAMS_H
#define GLOAM_SKY_PARAMS_H

#include "render/common/sky.h"
#include "render/common/view.h"

SHARED_BEGIN

// The Earth's air, in kilometres, at 630, 550 and 450 nm.
const float planet_radius = 6360;
const float air_height = 100;
const vec3 gas_scattering = vec3(7.9e-3F, 13.6e-3F, 30.3e-3F);
const float gas_scale_height = 8;
const vec3 haze_extinction = vec3(0.0175F, 0.02F, 0.0245F);
const float haze_albedo = 0.9F;
const float haze_scale_height = 1.8F;
/// At the middle of its layer, from where it falls evenly to nothing.
const vec3 ozone_absorption = vec3(2.0e-3F, 1.9e-3F, 0.11e-3F);
const float ozone_height = 25;
const float ozone_half_width = 15;
/// Airglow and unresolved stars, in cd/m2.
const vec3 night_glow = vec3(2.2e-4F, 3.0e-4F, 5.0e-4F);

/// The side of a workgroup of rays.
const uint ray_tile_side = 8;

/// Clouds are measured in thicknesses of their layer. They repeat after this many.
const float weather_period = 32;
/// The cube of billows is stored as a square of slices. Each has an extra row and column, and the next slice as well.
const uint billow_side = 64;
const uint billow_slices_across = 8;

/// A dome is summed in this many cells each way, and its rough levels have one more texel than that.
const uint dome_cells = 32;
const uint rough_levels = panorama_levels - 2;

struct SkyLight {
    vec3 toward;
    float disc_radius; ///< 0 for no disc.
    vec3 illuminance;  ///< Above the air, over the sky's unit.
    float padding;
};
ADDRESSABLE(SkyLight, 16);

struct Atmosphere {
    SampledImage transmittance; ///< To space. 0 if there is no atmosphere.
    SampledImage multiple;      ///< The logarithm of the mean luminance of scattered light, for one lux.
    float haze;
    float ground;
    float altitude; ///< Of the eye, in km.
    float overcast; ///< The share of the air below `cloud_base` that lies in the clouds' shade.
    float cloud_base;
    float padding;
};

/// The sky without clouds.
struct ClearSky {
    READS(SkyLight) lights;
    uint light_count;
    float unit;
    SkyRecord record;
    Atmosphere atmosphere;
    AirRecord air;
};

struct CloudLayer {
    SampledImage weather; ///< 0 if there are no clouds.
    SampledImage billows;
    vec3 eye;        ///< Its y is from their base.
    float rise;      ///< How far the billows have risen.
    float base;      ///< Above the ground.
    float thickness; ///< In metres.
    float threshold; ///< There is cloud where the weather exceeds it.
    float extinction;
};

struct AirTableParams {
    Atmosphere atmosphere;
    StorageImage table;
    ivec2 size;
};

struct MarchAirParams {
    ClearSky sky;
    StorageImage light;
    StorageImage transmittance; ///< Only slices have it.
    ivec2 size;                 ///< Of one dome.
};

struct CloudNoiseParams {
    StorageImage image;
    int side;
    uint seed;
};

struct CloudShadowParams {
    CloudLayer clouds;
    vec3 to_sun;
    StorageImage map;
    int side;
};

struct MarchCloudsParams {
    ClearSky sky;
    View view;
    CloudLayer clouds;
    ivec2 size;
    SampledImage source; ///< The picture's depth, or the dome as it was.
    StorageImage color;  ///< The picture's has the transmittance in alpha.
    StorageImage reach;  ///< In km: how far off the clouds are, and where the ray ends; 0 if that is short of them.
    int scale;           ///< Pixels across a texel.
    uint frame;
    float coarseness; ///< Multiplies the steps.
    float renewal;    ///< The share of the dome that this frame replaces.
};

struct SettleCloudsParams {
    View view;
    mat4 to_past_clip; ///< Follows the wind.
    SampledImage color;
    SampledImage reach;
    SampledImage past_color; ///< 0 if there is no past.
    SampledImage past_reach;
    StorageImage settled;
    ivec2 size;
    int scale;
};

struct SoftenDomeParams {
    SampledImage dome;
    StorageImage result;
    ivec2 size;
};

struct BlurDomeParams {
    SampledImage cells;
    ARRAY(StorageImage, rough_levels) levels;
};

struct MoonRecord {
    vec3 toward;
    float radius; ///< 0 if there is none.
    vec3 to_sun;
    float luminance; ///< When full.
};

struct DrawSkyParams {
    ClearSky sky;
    READS(float) pre_exposure;
    View view;
    CloudLayer clouds;
    MoonRecord moon;
    mat3 to_stars;
    uint has_stars;
    SampledImage cloud_color;
    SampledImage cloud_reach;
    int cloud_scale;
    SampledImage depth;
    SampledImage shaded;
    StorageImage color;
    float footprint;
    float brightest;
};

SHARED_END

#endif
