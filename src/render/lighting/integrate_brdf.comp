#version 460
// The specular lobe's albedo, split by Schlick's weight: Karis, "Real Shading in Unreal Engine 4".

#include "render/common/table.h"
PARAMS(TableParams);

#include "render/common/brdf.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    const uint samples = 1024;
    vec2 at = vec2(gl_GlobalInvocationID) / (table_side - 1);
    float n_dot_v = max(square(at.x), 1e-3);
    vec3 to_eye = vec3(sqrt(1 - square(n_dot_v)), 0, n_dot_v);
    float alpha = ggx_alpha(at.y);

    vec2 sum = vec2(0);
    for (uint index = 0; index < samples; ++index) {
        vec3 facet = ggx_normal(alpha, index, samples);
        float v_dot_h = saturate(dot(to_eye, facet));
        float n_dot_l = saturate(reflect(-to_eye, facet).z);
        float reflected = 4 * n_dot_l * v_dot_h / (facet.z * smith_divisor(square(alpha), n_dot_v, n_dot_l));
        sum += reflected * vec2(1 - schlick_weight(v_dot_h), schlick_weight(v_dot_h));
    }
    store(params.table, ivec2(gl_GlobalInvocationID), vec4(sum / samples, 0, 0));
}
