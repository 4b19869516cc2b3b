#ifndef GLOAM_COMMON_SKY_H
#define GLOAM_COMMON_SKY_H

#include "render/common/shared.h"

SHARED_BEGIN

/// A sky is a blend of three colours, in cd/m2.
struct SkyRecord {
    vec3 zenith;
    vec3 horizon;
    vec3 ground;
    SampledImage blurred_weights; ///< Of zenith and ground, by height and roughness.
};

SHARED_END

#endif
