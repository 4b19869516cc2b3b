#version 460
// Convolves the sky's blend weights with GGX lobes seen head on: Karis, "Real Shading in Unreal Engine 4".

#include "render/common/table.h"
PARAMS(TableParams);

#include "render/common/microfacets.glsl"
#include "render/common/sky.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    const uint samples = 1024;
    vec2 at = vec2(gl_GlobalInvocationID) / (table_side - 1);
    float height = at.x * 2 - 1;
    vec3 up = vec3(sqrt(saturate(1 - square(height))), 0, height); // in the lobe's space

    vec3 sum = vec3(0);
    for (uint index = 0; index < samples; ++index) {
        vec3 direction = reflect(vec3(0, 0, -1), ggx_normal(ggx_alpha(at.y), index, samples));
        sum += vec3(sky_weights(dot(direction, up)), 1) * saturate(direction.z);
    }
    store(params.table, ivec2(gl_GlobalInvocationID), vec4(sum.xy / sum.z, 0, 0));
}
