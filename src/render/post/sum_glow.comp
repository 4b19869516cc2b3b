#version 460

#include "render/post/params.h"
PARAMS(SumGlowParams);

#include "render/common/math.glsl"
#include "render/common/spline.glsl"

layout(local_size_x = glow_group_side, local_size_y = glow_group_side) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    // The first level is smoothed when it is enlarged to the picture.
    vec3 sum = load(params.levels[0].image, texel).rgb * params.levels[0].share;
    for (uint index = 1; index < params.level_count; ++index) {
        GlowLevel level = params.levels[safe_index(index, params.level_count)];
        sum += sample_spline(level.image, (vec2(texel) + 0.5) / float(1 << index)).rgb * level.share;
    }
    store(params.result, texel, vec4(sum, 1));
}
