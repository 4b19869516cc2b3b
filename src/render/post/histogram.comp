#version 460

#include "render/post/params.h"
PARAMS(HistogramParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

const uint shares_per_pixel = 64;

shared uint counts[histogram_bins];

void main() {
    uint thread = gl_LocalInvocationIndex;
    counts[thread] = 0;
    barrier();

    ivec2 pixel = ivec2(gl_GlobalInvocationID) * params.stride;
    if (is_inside(pixel, params.size)) {
        float seen = luminance(load(params.radiance, pixel).rgb) / params.pre_exposure.at[0];
        if (seen > exp2(histogram_start)) {
            // A pixel is shared between two bins, or the exposure of an even picture would move in steps.
            float place = min((log2(seen) - histogram_start) * bins_per_stop, histogram_bins - 2);
            uint upper_share = uint(fract(place) * shares_per_pixel + 0.5);
            atomicAdd(counts[uint(place)], shares_per_pixel - upper_share);
            atomicAdd(counts[uint(place) + 1], upper_share);
        }
    }
    barrier();

    if (counts[thread] > 0) {
        atomicAdd(params.histogram.at[thread], counts[thread]);
    }
}
