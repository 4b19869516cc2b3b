#ifndef GLOAM_ANTIALIASING_PARAMS_H
#define GLOAM_ANTIALIASING_PARAMS_H

#include "render/common/exposed.h"

SHARED_BEGIN

struct BlendWithPastParams {
    ExposedReader drawn;
    READS(float) past_exposure;
    WRITES(float) exposure;
    SampledImage motion;
    SampledImage past_motion;
    SampledImage restlessness; ///< 0 if there is none.
    SampledImage past_colors;
    SampledImage past_trust;
    StorageImage colors;
    StorageImage trust;
    StorageImage result;
    uint has_past;
    ivec2 size; ///< Of the picture.
    vec2 scale; ///< Drawn pixels in each of the picture's.
    vec2 jitter;
};

struct FindEdgesParams {
    ExposedReader drawn;
    StorageImage edges; ///< Bit 0 for one above the pixel, and bit 1 for one to its left.
};

struct WeighEdgesParams {
    SampledImage edges;
    /// How much the pixel takes from the one above, and that from it; and the same for the one to its left.
    StorageImage shares;
    ivec2 size;
};

struct BlendEdgesParams {
    ExposedReader drawn;
    SampledImage shares;
    StorageImage result;
};

struct EnlargeParams {
    ExposedReader drawn;
    ivec2 size;
    StorageImage result;
};

SHARED_END

#endif
