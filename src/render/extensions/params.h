#ifndef GLOAM_EXTENSIONS_PARAMS_H
#define GLOAM_EXTENSIONS_PARAMS_H

#include "render/common/gbuffer.h"
#include "render/common/records.h"
#include "render/common/view.h"

SHARED_BEGIN

const uint most_pass_inputs = 8;

struct RunPassParams {
    View view;
    SceneRecord scene;
    GBufferReader gbuffer;
    READS(float) pre_exposure;
    ARRAY(SampledImage, most_pass_inputs) inputs; ///< 0 for one that has no past yet.
    SampledImage color;
    StorageImage target;
    ivec2 size;
    uint material;
    float brightest; ///< If the target is the frame's colour; otherwise 0.
};

SHARED_END

#endif
