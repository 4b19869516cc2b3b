#version 460

#include "render/post/params.h"
PARAMS(HistogramParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

shared uint counts[histogram_bins];

void main() {
    uint thread = gl_LocalInvocationIndex;
    counts[thread] = 0;
    barrier();

    ivec2 pixel = ivec2(gl_GlobalInvocationID) * params.stride;
    if (is_inside(pixel, params.size)) {
        float seen = luminance(load(params.radiance, pixel).rgb) / params.pre_exposure.at[0];
        if (seen > exp2(histogram_start)) {
            atomicAdd(counts[min(uint((log2(seen) - histogram_start) * bins_per_stop), histogram_bins - 1)], 1);
        }
    }
    barrier();

    if (counts[thread] > 0) {
        atomicAdd(params.histogram.at[thread], counts[thread]);
    }
}
