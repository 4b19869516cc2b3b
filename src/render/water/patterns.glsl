// Gusts and foam. Their places are in metres, and they repeat after `pattern_period`.
#ifndef GLOAM_WATER_PATTERNS_GLSL
#define GLOAM_WATER_PATTERNS_GLSL

#include "render/common/math.glsl"

/// Gradient noise, within about 1 of 0. It repeats every 256 cells.
float smooth_noise(vec2 place) {
    vec2 within = fract(place);
    vec4 corners;
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 side = ivec2(corner & 1, corner >> 1);
        ivec2 cell = (ivec2(floor(place)) + side) & 255;
        corners[corner] = dot(unpackSnorm2x16(hash(cell.x + 256 * cell.y + 1)), within - vec2(side));
    }
    vec2 blend = within * within * (3 - 2 * within);
    vec2 rows = mix(corners.xz, corners.yw, blend.x);
    return 2 * mix(rows.x, rows.y, blend.y);
}

/// Turns and shrinks a pattern by the root of 5, and keeps its period.
const mat2 next_octave = mat2(2, 1, -1, 2);

/// Multiplies the ripples: wind comes in patches.
float gustiness(vec2 place, float pixel) {
    vec2 large = place / 64;
    return 1 + 0.5 * smooth_noise(large) * saturate(2 - pixel / 16) +
           0.35 * smooth_noise(next_octave * next_octave * large) * saturate(2 - pixel / 3);
}

/// Noise of the finest two sizes that a pixel of this length can show.
float wave_groups(vec2 place, float pixel) {
    float octave = clamp(log2(2.5 * pixel), 0, 6);
    vec2 scaled = place * exp2(-floor(min(octave, 5)));
    float noise = mix(smooth_noise(scaled), smooth_noise(scaled / 2), octave - floor(min(octave, 5)));
    return 0.45 * noise * saturate(2 - pixel / 32);
}

/// How much of a pixel foam covers. With little `amount` it is a lace of threads; with 1 it has closed.
float foam_cover(vec2 place, float amount, float pixel, float beat) {
    vec2 drift = 0.25 * vec2(cos(beat), sin(beat));
    float patches = smooth_noise(place / 2 + drift);
    vec2 coarse = place * 2 + 0.6 * patches;
    float lace = abs(smooth_noise(coarse - drift));
    float threads = abs(smooth_noise(next_octave * coarse + drift.yx + lace));
    float bubbles = smooth_noise(next_octave * coarse * 8) * saturate(2 - 60 * pixel);
    float openness = 0.9 * lace + 0.7 * threads + 0.22 * bubbles;
    amount = saturate(amount * (1 + 0.9 * patches * saturate(2 - pixel)));
    float sharp = smoothstep(0, 0.4, 1.15 * amount - openness) * saturate(4 * amount);
    return mix(sharp, smoothstep(0.1, 1, amount), saturate(8 * pixel - 0.5));
}

#endif
