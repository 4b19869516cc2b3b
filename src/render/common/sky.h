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
    uint padding;
    vec3 zenith;
    vec3 horizon;
    vec3 ground;
    SampledImage blurred_weights; ///< Of zenith and ground, by height and roughness.
};

SHARED_END

#endif
