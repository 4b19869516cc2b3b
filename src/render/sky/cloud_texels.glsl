// The images of the clouds in view, which may be smaller than the picture. Needs `params.view`.
#ifndef GLOAM_SKY_CLOUD_TEXELS_GLSL
#define GLOAM_SKY_CLOUD_TEXELS_GLSL

#include "render/common/view.glsl"

/// In km. A half float holds it.
const float sky_distance = 32768;

/// As `view_ray`, through a texel's centre.
vec3 texel_ray(ivec2 texel, int scale) {
    return params.view.to_world * eye_position((vec2(texel) + 0.5) * scale, 1);
}

float distance_in_km(float depth, vec3 ray) {
    return depth > 0 ? min(linear_depth(depth) * length(ray) / 1000, sky_distance) : sky_distance;
}

/// Two rays that end so far off see much the same clouds.
bool end_alike(float a, float b) {
    return min(a, b) > 0.8 * max(a, b);
}

#endif
