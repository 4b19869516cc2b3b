#version 460
// Puts the blurred picture in place of each pixel that is out of focus, and lays the nearer blur over it.

#include "render/focus/params.h"
PARAMS(ApplyFocusParams);

#include "render/common/math.glsl"
#include "render/focus/lens.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec4 enlarged(SampledImage image, ivec2 pixel) {
    return textureLod(BILINEAR(image), (vec2(pixel) + 0.5) / vec2(2 * ((params.view.size + 1) / 2)), 0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    vec4 own = enlarged(params.own, pixel);
    vec4 front = enlarged(params.front, pixel);
    float blurriness = smoothstep(0.25, 1, abs(blur_at(params.lens, pixel)));
    vec3 color = mix(load(params.sharp, pixel).rgb, own.rgb / own.w, blurriness);
    store(params.result, pixel, vec4(min(color * (1 - front.w) + front.rgb, params.brightest), 1));
}
