#version 460
// Blurs each surface over the gaps between the taps that will gather it, or a small light would become a disc of dots.
// A tent as wide as those gaps leaves the disc exactly even.

#include "render/focus/params.h"
PARAMS(SoftenBokehParams);

#include "render/focus/blur.glsl"

layout(local_size_x = focus_group_side, local_size_y = focus_group_side) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    vec4 own = load(params.halved, texel);
    int stride = stride_for(own.w, params.dense_radius);
    vec4 sum = vec4(0);
    for (int y = 1 - stride; y < stride; ++y) {
        for (int x = 1 - stride; x < stride; ++x) {
            vec4 other = load(params.halved, clamp(texel + ivec2(x, y), ivec2(0), params.size - 1));
            sum += vec4(other.rgb, 1) * ((stride - abs(x)) * (stride - abs(y)) * likeness(own.w, other.w));
        }
    }
    store(params.softened, texel, vec4(sum.rgb / sum.w, own.w));
}
