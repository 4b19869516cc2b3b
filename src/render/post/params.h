#ifndef GLOAM_POST_PARAMS_H
#define GLOAM_POST_PARAMS_H

#include "render/common/shared.h"

SHARED_BEGIN

struct AverageParams {
    SampledImage frame;
    SampledImage mean_so_far;
    StorageImage mean;
    uint frames_so_far;
    ivec2 size;
};

// The histogram counts pixels by log2 of their luminance in cd/m2. Darker ones count as black.
const uint histogram_bins = 256;
const float histogram_start = -28;
const float bins_per_stop = 4;

struct HistogramParams {
    WRITES(uint) histogram;
    READS(float) pre_exposure;
    SampledImage radiance;
    int stride;
    ivec2 size;
};

struct MeterParams {
    READS(uint) histogram;
    READS(float) previous;
    WRITES(float) exposure;
    float adaptation; ///< How far to go from the previous exposure; at 1 that is not read.
    float compensation;
};

// In the order of `ToneMapper`.
const uint tone_mapper_agx = 0;
const uint tone_mapper_neutral = 1;

struct ToneMapParams {
    READS(float) pre_exposure;
    READS(float) exposure;
    SampledImage radiance;
    StorageImage picture;
    ivec2 size;
    uint tone_mapper;
    uint dithers;
};

SHARED_END

#endif
