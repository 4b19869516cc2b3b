#version 460
// Adds the sparks' sums to a picture.

#include "render/particles/params.h"
PARAMS(AddSparksParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec3 words_at(uint first) {
    return vec3(params.sums.at[first], params.sums.at[first + 1], params.sums.at[first + 2]);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.size)) {
        return;
    }
    ivec2 at = pixel * params.sums_size / params.size;
    uint first = 3 * (at.y * params.sums_size.x + at.x);
    vec3 units = words_at(first) + words_at(first + 3 * params.sums_size.x * params.sums_size.y) * exp2(32);
    vec3 color = load(params.behind, pixel).rgb + min(units * params.nits_per_unit * params.pre_exposure.at[0], 1e30);
    // What is too bright keeps its hue.
    store(params.color, pixel, vec4(color * (params.brightest / max(largest(color), params.brightest)), 1));
}
