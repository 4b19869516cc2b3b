#version 460

#include "render/post/params.h"
PARAMS(ShrinkGlowParams);

#include "render/common/exposed.glsl"

layout(local_size_x = glow_group_side, local_size_y = glow_group_side) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    vec2 center = (vec2(texel) + 0.5) * params.stride;
    vec4 offsets = vec4(-params.offsets, params.offsets);
    vec4 weights = params.weights.xyxy;
    vec3 sum = vec3(0);
    [[unroll]] for (int index = 0; index < 16; ++index) {
        ivec2 tap = ivec2(index & 3, index >> 2);
        sum += sample_exposed(params.source, center + vec2(offsets[tap.x], offsets[tap.y])) *
               (weights[tap.x] * weights[tap.y]);
    }
    store(params.result, texel, vec4(sum, 1));
}
