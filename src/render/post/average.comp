#version 460
// Adds a frame to a still's running mean.

#include "render/post/params.h"
PARAMS(AverageParams);

#include "render/common/images.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.size)) {
        return;
    }
    vec4 mean = load(params.frame, pixel);
    if (params.frames_so_far > 0) {
        vec4 before = load(params.mean_so_far, pixel);
        mean = before + (mean - before) / (params.frames_so_far + 1);
    }
    store(params.mean, pixel, mean);
}
