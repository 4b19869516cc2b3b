// What TAA keeps of each pixel of the picture. Needs `BlendWithPastParams`.
#ifndef GLOAM_ANTIALIASING_HISTORY_GLSL
#define GLOAM_ANTIALIASING_HISTORY_GLSL

#include "render/antialiasing/squeeze.glsl"

/// A squeezed colour is stored with what its brightness lacks of 1, which half floats would lose. This scale keeps that
/// from underflowing.
const float remainder_scale = 256;

vec4 pack_color(vec3 squeezed) {
    return vec4(squeezed, (1 - squeezed.x) * remainder_scale);
}

vec4 stored_color(vec2 point) {
    return textureLod(BILINEAR(params.past_colors), point / vec2(params.size), 0);
}

/// Squeezed, in this frame's exposure. It is a cubic filter without its corners, in five bilinear samples.
/// It is sharper than Catmull and Rom's, since each frame of motion applies it again.
vec3 past_color(vec2 point) {
    vec2 second = floor(point - 0.5) + 0.5;
    mat4x2 weights = cubic_weights(point - second, 0.7);
    vec2 middle_weight = weights[1] + weights[2];
    vec2 middle = second + weights[2] / middle_weight;
    vec2 before = weights[0] / middle_weight;
    vec2 after = weights[3] / middle_weight;
    vec4 sum = stored_color(middle) + stored_color(vec2(second.x - 1, middle.y)) * before.x +
               stored_color(vec2(second.x + 2, middle.y)) * after.x +
               stored_color(vec2(middle.x, second.y - 1)) * before.y +
               stored_color(vec2(middle.x, second.y + 2)) * after.y;
    sum.xyz *= params.drawn.exposure.at[0] / params.past_exposure.at[0];
    sum.x = max(sum.x, 0);
    return sum.xyz / (sum.x + max(sum.w / remainder_scale, 1e-7));
}

struct Trust {
    float weight; ///< Of the samples so far.
    /// Something too thin for every frame to hit is kept for this many more frames, while the brightness behind it
    /// stays.
    uint kept_frames;
    float behind;
};

uint pack_trust(Trust trust) {
    return packHalf2x16(vec2(trust.weight, 0)) | trust.kept_frames << 16 | uint(sqrt(trust.behind) * 255 + 0.5) << 24;
}

Trust past_trust(vec2 point) {
    uint bits = load_bits(params.past_trust, ivec2(point)).x;
    return Trust(unpackHalf2x16(bits).x, bits >> 16 & 255, square((bits >> 24) / 255.0));
}

#endif
