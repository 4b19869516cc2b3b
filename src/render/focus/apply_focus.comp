#version 460
// Puts the blurred picture in place of each pixel that is out of focus, and lays the nearer blur over it.

#include "render/focus/params.h"
PARAMS(ApplyFocusParams);

#include "render/focus/blur.glsl"
#include "render/focus/lens.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

/// The two gathered layers, from those of the four nearest texels that show the pixel's surface.
mat2x4 layers_at(ivec2 pixel, float blur) {
    mat2x4 sums = mat2x4(0);
    float total = 0;
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 step = ivec2(corner & 1, corner >> 1);
        ivec2 texel = clamp(pixel / 2 + step * (2 * (pixel & 1) - 1), ivec2(0), (params.view.size - 1) / 2);
        vec4 own = load(params.own, texel);
        float weight = (3 - 2 * step.x) * (3 - 2 * step.y) * (likeness(blur, own.w) + 1e-3 / (1 + abs(blur - own.w)));
        sums += mat2x4(own, load(params.front, texel)) * weight;
        total += weight;
    }
    return sums / total;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    float blur = blur_at(params.lens, pixel);
    mat2x4 layers = layers_at(pixel, blur);
    vec3 color = mix(load(params.sharp, pixel).rgb, layers[0].rgb, smoothstep(0.2, 0.8, abs(blur)));
    store(params.result, pixel, vec4(min(color * (1 - layers[1].w) + layers[1].rgb, params.brightest), 1));
}
