#ifndef GLOAM_FOCUS_BLUR_GLSL
#define GLOAM_FOCUS_BLUR_GLSL

#include "render/common/images.glsl"
#include "render/common/math.glsl"

/// From 0 to 1: how clearly another point lies in front of this one, by their blurs.
float frontness(float own, float other) {
    float tolerance = 0.5 + 0.1 * abs(own);
    return saturate((own - other) / tolerance - 1);
}

/// From 0 to 1: whether two points are blurred alike.
float likeness(float own, float other) {
    return 1 - frontness(own, other) - frontness(other, own);
}

/// How much of a tap lies within a disc.
float within(float radius, ivec2 tap) {
    return saturate(radius + 0.5 - length(vec2(tap)));
}

/// How far to each side a row of taps meets a disc.
int half_row(float radius, int row) {
    return int(sqrt(max(square(radius + 0.5) - row * row, 0)));
}

#endif
