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

/// A disc that is wider than `dense_radius` is gathered at every second texel, or third, and so on.
int stride_for(float blur, float dense_radius) {
    return max(int(ceil(abs(blur) / dense_radius)), 1);
}

#endif
