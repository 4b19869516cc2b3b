#ifndef GLOAM_SHADOWS_PARAMS_H
#define GLOAM_SHADOWS_PARAMS_H

#include "render/common/gbuffer.h"
#include "render/common/view.h"

SHARED_BEGIN

/// From the sun's eye space to texels of the shadow image, and depth.
struct CascadeRecord {
    vec3 scale;
    vec3 offset;
    vec4 limits; ///< The first and last point at which the filter stays within this cascade.
};
ADDRESSABLE(CascadeRecord, 4);

struct ShadowMaskParams {
    View view;
    READS(CascadeRecord) cascades;
    mat3 to_sun;       ///< From the world to the sun's eye space.
    vec4 cascade_ends; ///< The last is repeated if there are fewer than four.
    GBufferReader gbuffer;
    SampledImage maps;
    StorageImage mask;
    float fade_start;
};

SHARED_END

#endif
