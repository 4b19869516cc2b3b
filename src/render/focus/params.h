#ifndef GLOAM_FOCUS_PARAMS_H
#define GLOAM_FOCUS_PARAMS_H

#include "render/common/view.h"

SHARED_BEGIN

// Blur is gathered in texels of a few pixels. A point's **blur** is the radius of its disc in those, and is negative in
// front of the focus.

const uint focus_group_side = 8;

struct LensRecord {
    READS(float) focus; ///< One over the distance that is sharp.
    float focal_length;
    float blur_per_dioptre; ///< When the focus is far away.
    float most_blur;
    SampledImage depth;
    int texel_side; ///< In pixels.
    uint padding;
};

struct FindFocusParams {
    View view;
    READS(float) previous;
    WRITES(float) focus;
    SampledImage depth;
    float adaptation;
};

struct MeasureBlurParams {
    View view;
    LensRecord lens;
    SampledImage sharp;
    StorageImage coarse; ///< Colour and blur.
    StorageImage ranges; ///< The least and the greatest blur in each group.
    ivec2 size;
};

struct GatherBokehParams {
    SampledImage coarse;
    SampledImage ranges;
    StorageImage own;   ///< Each texel's own surface and what is behind it, and its blur.
    StorageImage front; ///< What nearer surfaces spread over it, and how much of it they cover.
    ivec2 size;
    float most_blur;
};

struct ApplyFocusParams {
    View view;
    LensRecord lens;
    SampledImage sharp;
    SampledImage own;
    SampledImage front;
    StorageImage result;
    float brightest;
};

SHARED_END

#endif
