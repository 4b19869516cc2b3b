#ifndef GLOAM_TRANSPARENCY_PARAMS_H
#define GLOAM_TRANSPARENCY_PARAMS_H

#include "render/common/lights.h"
#include "render/common/queue.h"
#include "render/common/records.h"
#include "render/common/view.h"
#include "render/common/visibility.h"

SHARED_BEGIN

/// The opaque picture, and copies that are each half as wide as the last.
const uint backdrop_levels = 8;

/// What a fragment does to the light from behind it.
struct ShadedFragment {
    vec3 added;
    uint passed; ///< A packed colour.
};
ADDRESSABLE(ShadedFragment, 16);

struct HalveParams {
    SampledImage larger;
    StorageImage smaller;
    ivec2 size;
};

struct ShadeFragmentsParams {
    View view;
    LightingRecord lighting;
    SceneRecord scene;
    READS(float) pre_exposure;
    READS(Candidate) candidates;
    READS(Fragment) fragments;
    READS(Queue) queue;
    WRITES(ShadedFragment) shaded;
    ARRAY(SampledImage, backdrop_levels) backdrop;
    SampledImage opaque_depth;
    InstanceRange instances;
    uint capacity;
    float footprint;
    float brightest;
};

struct CompositeParams {
    READS(uint) heads;
    READS(Fragment) fragments;
    READS(ShadedFragment) shaded;
    SampledImage opaque;
    StorageImage color; ///< The same image.
    ivec2 size;
    float brightest;
};

SHARED_END

#endif
