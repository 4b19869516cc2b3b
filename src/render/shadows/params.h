#ifndef GLOAM_SHADOWS_PARAMS_H
#define GLOAM_SHADOWS_PARAMS_H

#include "render/common/gbuffer.h"
#include "render/common/lights.h"
#include "render/common/view.h"

SHARED_BEGIN

const uint mask_group_side = 8;

struct ShadowMaskParams {
    View view;
    ShadowStyle style;
    ShadowRecord shadow;
    GBufferReader gbuffer;
    StorageImage mask;
};

SHARED_END

#endif
