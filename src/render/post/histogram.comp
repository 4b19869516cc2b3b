#version 460

#include "render/post/params.h"
PARAMS(HistogramParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

shared uvec2 bins[histogram_bins];

void main() {
    uint thread = gl_LocalInvocationIndex;
    bins[thread] = uvec2(0);
    barrier();

    ivec2 pixel = ivec2(gl_GlobalInvocationID) * params.stride;
    if (is_inside(pixel, params.size)) {
        float seen = luminance(load(params.radiance, pixel).rgb) / params.pre_exposure.at[0];
        if (seen > exp2(histogram_start)) {
            float place = min((log2(seen) - histogram_start) * bins_per_stop, histogram_bins - 1);
            atomicAdd(bins[uint(place)].x, 1);
            atomicAdd(bins[uint(place)].y, uint(fract(place) * steps_per_bin + 0.5));
        }
    }
    barrier();

    if (bins[thread].x > 0) {
        atomicAdd(params.histogram.at[thread].x, bins[thread].x);
        atomicAdd(params.histogram.at[thread].y, bins[thread].y);
    }
}
