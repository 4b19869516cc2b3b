#ifndef GLOAM_POST_PARAMS_H
#define GLOAM_POST_PARAMS_H

#include "render/common/exposed.h"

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
/// Each bin also sums how far into it they lie, in these steps, or the exposure of an even picture would move in jumps.
const float steps_per_bin = 64;

struct HistogramParams {
    WRITES(uvec2) histogram;
    READS(float) pre_exposure;
    SampledImage radiance;
    int stride;
    ivec2 size;
};

struct MeterParams {
    READS(uvec2) histogram;
    READS(float) previous;
    WRITES(float) exposure;
    float adaptation; ///< How far to go from the previous exposure; at 1 that is not read.
    float compensation;
    float night;
};

/// Bloom is the sum of copies of the picture that halve in size. The first has texels of this many pixels.
const int first_glow_stride = 4;
const uint most_glow_levels = 11;
const uint glow_group_side = 8;

struct ShrinkGlowParams {
    ExposedReader source;
    vec2 offsets; ///< Of the inner and the outer bilinear samples, along each axis.
    vec2 weights;
    ivec2 size;
    float stride;
    StorageImage result;
};

struct GlowLevel {
    SampledImage image;
    float share;
};

struct SumGlowParams {
    ARRAY(GlowLevel, most_glow_levels) levels;
    ivec2 size;
    uint level_count;
    StorageImage result;
};

struct MeasureSunParams {
    ExposedReader picture;
    READS(vec4) previous;
    WRITES(vec4) glare;
    vec2 center; ///< In the picture's pixels.
    vec2 depth_scale;
    float radius;
    float adaptation;
    float strength;
    SampledImage depth;
};

struct FlareRecord {
    READS(vec4) glare; ///< The exposed colour that scales it.
    vec2 sun;          ///< From the picture's middle, in its heights.
    uint is_on;
    uint padding;
};

/// A table of colours, for sRGB values.
struct LutTable {
    READS(vec3) colors;
    vec3 scale; ///< With the offset, from a colour to a place among the entries.
    vec3 offset;
    int side; ///< 0 if there is no table.
    uint padding;
};

struct LutRecord {
    LutTable curves;
    LutTable cube;
};

struct GradingRecord {
    mat3 balance;
    vec3 lift;
    vec3 inverse_gamma;
    vec3 gain;
    float contrast;
    float saturation;
    uint is_on;
};

// In the order of `ToneMapper`.
const uint tone_mapper_agx = 0;
const uint tone_mapper_neutral = 1;
const uint tone_mapper_aces = 2;

struct ToneMapParams {
    ExposedReader source;
    FlareRecord flare;
    LutRecord lut;
    GradingRecord grading;
    mat3 to_aces; ///< Into the primaries that its curve works in.
    mat3 from_aces;
    SampledImage glow;
    float bloom;
    float night;
    uint tone_mapper;
    uint dithers;
    StorageImage picture;
};

SHARED_END

#endif
