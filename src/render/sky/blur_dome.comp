#version 460
// Sums a dome's cells under GGX lobes seen head on. A workgroup makes one texel of every rough level.

#include "render/sky/params.h"
PARAMS(BlurDomeParams);

#include "render/common/microfacets.glsl"
#include "render/common/sky.glsl"

layout(local_size_x = dome_cells) in;

shared vec4 columns[rough_levels][dome_cells];

void main() {
    ivec2 texel = ivec2(gl_WorkGroupID);
    uint column = gl_LocalInvocationIndex;
    vec3 axis = dome_direction(vec2(texel) / dome_cells);
    vec4 sums[rough_levels];
    [[unroll]] for (uint level = 0; level < rough_levels; ++level) { sums[level] = vec4(0); }
    [[unroll]] for (uint row = 0; row < dome_cells; ++row) {
        vec4 cell = load(params.cells, ivec2(column, row));
        float cosine = saturate(dot(axis, dome_direction((vec2(column, row) + 0.5) / dome_cells)));
        [[unroll]] for (uint level = 0; level < rough_levels; ++level) {
            float alpha = ggx_alpha(float(level + panorama_levels - rough_levels) / (panorama_levels - 1));
            sums[level] += cell * (cosine / square(square(alpha) * (1 + cosine) + 1 - cosine));
        }
    }
    [[unroll]] for (uint level = 0; level < rough_levels; ++level) { columns[level][column] = sums[level]; }
    barrier();
    [[unroll]] for (uint level = 0; level < rough_levels; ++level) {
        if (column == level) {
            vec4 sum = vec4(0);
            for (uint other = 0; other < dome_cells; ++other) {
                sum += columns[level][other];
            }
            store(params.levels[level], texel, sum / sum.w);
        }
    }
}
