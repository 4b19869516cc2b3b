#ifndef GLOAM_GUIDES_PARAMS_H
#define GLOAM_GUIDES_PARAMS_H

#include "render/common/view.h"

SHARED_BEGIN

const float cells_per_block = 5;

struct FloorGridParams {
    View view;
    SampledImage depth;
    SampledImage source;
    StorageImage picture;
    ivec2 size;
    vec2 jitter;
    vec2 phase;  ///< Where the eye lies within a square of the coarsest lines.
    vec3 origin; ///< Where the axes cross on the grid, from the eye.
    float cell;
    float reach;
};

SHARED_END

#endif
