#version 460
// Copies a picture into one face of a reflection probe.

#include "render/probes/params.h"
PARAMS(StoreFaceParams);

#include "render/common/images.glsl"
#include "render/common/reflection_probes.glsl"
#include "render/common/view.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.view.size)) {
        return;
    }
    int resolution = params.view.size.x;
    vec3 direction = probe_direction(params.face, vec2(texel) + 0.5, resolution);
    vec4 clip = params.view.to_clip * vec4(direction, 1);
    ivec2 pixel = ivec2((clip.xy / clip.w * 0.5 + 0.5) * resolution);
    float depth = load(params.depth, pixel).x;
    params.texels.at[probe_texel_index(params.face, texel, resolution)] =
        depth > 0 ? uvec2(pack_light(load(params.radiance, pixel).rgb),
                          floatBitsToUint(linear_depth(depth) * length(direction)))
                  : uvec2(0, floatBitsToUint(endless_range));
}
