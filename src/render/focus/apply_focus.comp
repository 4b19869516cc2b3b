#version 460
// Puts the blurred picture in place of each pixel that is out of focus, and lays the nearer blur over it.

#include "render/focus/params.h"
PARAMS(ApplyFocusParams);

#include "render/focus/blur.glsl"
#include "render/focus/lens.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

/// The two gathered layers, from the four nearest texels. Across a sharp outline only those on the pixel's side count.
mat2x4 layers_at(ivec2 pixel, float blur) {
    vec2 place = (vec2(pixel) + 0.5) / params.lens.texel_side - 0.5;
    mat2x4 sums = mat2x4(0);
    float total = 0;
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 texel = ivec2(floor(place)) + ivec2(corner & 1, corner >> 1);
        vec2 shares = 1.01 - abs(place - vec2(texel));
        texel = clamp(texel, ivec2(0), (params.view.size - 1) / params.lens.texel_side);
        vec4 own = load(params.own, texel);
        float kinship = max(likeness(blur, own.w), saturate(min(abs(blur), abs(own.w)) - 1));
        float weight = shares.x * shares.y * (kinship + 1e-3 / (1 + abs(blur - own.w)));
        vec4 front = load(params.front, texel);
        // A sharp pixel may show through a gap that the texels miss. They are then in front of it.
        front += vec4(own.rgb, 1) * ((1 - front.w) * frontness(blur, own.w) * (1 - kinship));
        // The layer behind counts as far as it shows, or the outline between two texels would have a seam.
        sums += mat2x4(vec4(own.rgb, 1) * (1.001 - front.w), front) * weight;
        total += weight;
    }
    return mat2x4(sums[0] / sums[0].w, sums[1] / total);
}

/// A disc that is too small for the texels.
vec3 slightly_blurred(ivec2 pixel, float blur) {
    float radius = min(abs(blur) * params.lens.texel_side, 3);
    vec4 sum = vec4(0);
    for (int y = -half_row(radius, 0); y <= half_row(radius, 0); ++y) {
        for (int x = -half_row(radius, y); x <= half_row(radius, y); ++x) {
            ivec2 at = clamp(pixel + ivec2(x, y), ivec2(0), params.view.size - 1);
            sum += vec4(load(params.sharp, at).rgb, 1) *
                   (within(radius, ivec2(x, y)) * likeness(blur, blur_at(params.lens, at)));
        }
    }
    return sum.rgb / sum.w;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    float blur = blur_at(params.lens, pixel);
    mat2x4 layers = layers_at(pixel, blur);
    vec3 color = layers[0].rgb;
    if (abs(blur) < 1.2) {
        color = mix(slightly_blurred(pixel, blur), color, smoothstep(0.7, 1.2, abs(blur)));
    }
    store(params.result, pixel, vec4(min(color * (1 - layers[1].w) + layers[1].rgb, params.brightest), 1));
}
