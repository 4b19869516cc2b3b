#ifndef GLOAM_COMMON_EXPOSED_H
#define GLOAM_COMMON_EXPOSED_H

#include "render/common/shared.h"

SHARED_BEGIN

/// An exposed colour is no brighter, so that half floats hold it.
const float brightest_exposed = 65000;

/// An image of radiance, and the exposure to read it with.
struct ExposedReader {
    READS(float) pre_exposure;
    READS(float) exposure;
    ivec2 size;
    SampledImage image;
    uint padding;
};

SHARED_END

#endif
