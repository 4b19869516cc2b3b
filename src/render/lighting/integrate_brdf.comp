#version 460
// The specular lobe's albedo, split by Schlick's weight as in Karis, "Real Shading in Unreal Engine 4",
// and then the sheen's.

#include "render/common/table.h"
PARAMS(TableParams);

#include "render/common/images.glsl"
#include "render/common/microfacets.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    const uint samples = 1024;
    vec2 at = vec2(gl_GlobalInvocationID) / (table_side - 1);
    float n_dot_v = max(square(at.x), 1e-3);
    vec3 to_eye = vec3(sqrt(1 - square(n_dot_v)), 0, n_dot_v);
    float alpha = ggx_alpha(at.y);

    vec3 sum = vec3(0);
    for (uint index = 0; index < samples; ++index) {
        vec3 facet = ggx_normal(alpha, index, samples);
        float v_dot_h = saturate(dot(to_eye, facet));
        float n_dot_l = saturate(reflect(-to_eye, facet).z);
        float reflected = 4 * n_dot_l * v_dot_h / (facet.z * smith_divisor(square(alpha), n_dot_v, n_dot_l));
        sum.xy += reflected * vec2(1 - schlick_weight(v_dot_h), schlick_weight(v_dot_h));

        vec3 to_light = ggx_normal(1, index, samples); // spread by the cosine
        sum.z += pi * sheen_lobe(at.y, normalize(to_eye + to_light).z, n_dot_v, to_light.z);
    }
    store(params.table, ivec2(gl_GlobalInvocationID), vec4(sum / samples, 0));
}
