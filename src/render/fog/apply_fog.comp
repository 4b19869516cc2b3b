#version 460
// Lays the fog over the opaque surfaces and the sky.

#include "render/fog/params.h"
PARAMS(ApplyFogParams);

#include "render/common/fog.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (is_inside(pixel, params.view.size)) {
        vec4 clear = load(params.clear, pixel);
        Haze haze = fog_before(pixel, depth_ahead(load(params.depth, pixel).x));
        vec3 fogged = haze.added * params.pre_exposure.at[0] + haze.passed * clear.rgb;
        store(params.color, pixel, vec4(storable(fogged, params.brightest), clear.a));
    }
}
