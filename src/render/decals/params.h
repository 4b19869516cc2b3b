#ifndef GLOAM_DECALS_PARAMS_H
#define GLOAM_DECALS_PARAMS_H

#include "render/common/covers.h"
#include "render/common/decals.h"
#include "render/common/gbuffer.h"
#include "render/common/records.h"
#include "render/common/view.h"

SHARED_BEGIN

struct BinDecalsParams {
    View view;
    READS(DecalRecord) records;
    WRITES(uint) masks;
    WRITES(uvec2) spans;
    SampledImage depth;
    uint count;
};

struct ApplyDecalsParams {
    View view;
    SceneRecord scene;
    DecalReader decals;
    GBufferReader before;
    GBufferWriter after; ///< The same images.
    float footprint;
};

struct CoverWithDecalsParams {
    CoveredFaces faces;
    SceneRecord scene;
    READS(DecalRecord) records; ///< With the world's axes in place of the eye's.
    uint count;
};

SHARED_END

#endif
