#ifndef GLOAM_COMMON_GBUFFER_H
#define GLOAM_COMMON_GBUFFER_H

#include "render/common/shared.h"

SHARED_BEGIN

/// Where depth is 0, the other images hold nothing. gbuffer.glsl has the packing.
struct GBufferReader {
    SampledImage depth;
    SampledImage surface;
    SampledImage facet;
    SampledImage emission;
    SampledImage coats; ///< With `interior`, 0 if no material has layers.
    SampledImage interior;
};

struct GBufferWriter {
    StorageImage surface;
    StorageImage facet;
    StorageImage emission;
    StorageImage coats;
    StorageImage interior;
};

SHARED_END

#endif
