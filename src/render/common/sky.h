#ifndef GLOAM_COMMON_SKY_H
#define GLOAM_COMMON_SKY_H

#include "render/common/shared.h"

SHARED_BEGIN

/// A panorama is blurred for roughnesses from 0 to 1, in even steps.
const uint panorama_levels = 6;

/// Either a panorama, or a blend of three colours in cd/m2.
struct SkyRecord {
    ARRAY(SampledImage, panorama_levels) panorama; ///< The light that it gives; all 0 if there is none.
    SampledImage backdrop;                         ///< The panorama with its sun.
    uint panorama_sampler;
    vec2 panorama_turn; ///< Cosine and sine.
    float panorama_scale;
    uint is_dome; ///< The images are laid out as `dome_place` has it.
    vec3 zenith;
    vec3 horizon;
    vec3 ground;
    SampledImage blurred_weights; ///< Of zenith and ground, by height and roughness.
};

/// Domes of the air between the eye and ever greater distances, one below the other.
const uint air_slices = 16;
const float air_reach = 128000;
/// In metres. Nearer air is left out: it is not shadowed, and would glow indoors.
const float air_start = 100;

/// The atmosphere in front of a surface.
struct AirRecord {
    SampledImage light; ///< 0 if there is no air.
    SampledImage transmittance;
    float unit;     ///< Of `light`, in cd/m2.
    float strength; ///< Multiplies the distances of surfaces.
};

/// How much of a sun passes the clouds, for each point at y = 0. The map repeats.
struct CloudShadow {
    SampledImage map; ///< 0 if there is none.
    float scale;      ///< From metres to widths of the map.
    vec2 offset;      ///< The eye's place in it.
    vec2 slope;       ///< Sideways travel toward the sun, for each metre up.
    vec2 layer;       ///< The clouds' base and top, above the eye.
    float mean;       ///< Of the map, roughly.
    uint padding;
};

SHARED_END

#endif
