#version 460
// Blurs each surface over the gaps between the taps that will gather it, or a small light would become a disc of dots.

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
    float gap = abs(own.w) * sqrt(pi / params.most_taps);
    float deviation = max(0.5 * gap, min(0.15 * abs(own.w), 0.5));
    int reach = min(int(2.5 * deviation), 3);
    vec4 sum = vec4(0);
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            vec4 other = load(params.halved, clamp(texel + ivec2(x, y), ivec2(0), params.size - 1));
            float bell = exp(-(x * x + y * y) / (2 * square(deviation) + 1e-6));
            sum += vec4(other.rgb, 1) * (bell * likeness(own.w, other.w));
        }
    }
    store(params.softened, texel, vec4(sum.rgb / sum.w, own.w));
}
