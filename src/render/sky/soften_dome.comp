#version 460
// Blurs a dome to its first roughness, or with CELLS sums its light over the cells from which the rest are made.

#include "render/sky/params.h"
PARAMS(SoftenDomeParams);

#include "render/common/microfacets.glsl"
#include "render/common/sampling.glsl"
#include "render/common/sky.glsl"

layout(local_size_x = ray_tile_side, local_size_y = ray_tile_side) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    vec4 sum = vec4(0);
#ifdef CELLS
    const ivec2 taps = ivec2(8, 4);
    [[unroll]] for (int tap = 0; tap < taps.x * taps.y; ++tap) {
        vec2 place = (vec2(texel) + (vec2(tap % taps.x, tap / taps.x) + 0.5) / vec2(taps)) / dome_cells;
        float root = abs(2 * place.y - 1);
        float solid_angle = root * cos(square(root) * (pi / 2));
        sum += vec4(look_up(params.dome, place).rgb, 1) * solid_angle;
    }
    store(params.result, texel, sum);
#else
    const uint taps = 32;
    mat3 frame = frame_around(dome_direction(vec2(texel) / vec2(params.size - 1)));
    [[unroll]] for (uint tap = 0; tap < taps; ++tap) {
        vec3 direction = reflect(vec3(0, 0, -1), ggx_normal(ggx_alpha(1.0 / (panorama_levels - 1)), tap, taps));
        sum += vec4(look_up(params.dome, dome_place(frame * direction)).rgb, 1) * saturate(direction.z);
    }
    store(params.result, texel, sum / sum.w);
#endif
}
