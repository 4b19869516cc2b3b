#ifndef GLOAM_COMMON_SKY_GLSL
#define GLOAM_COMMON_SKY_GLSL

#include "render/common/images.glsl"
#include "render/common/math.glsl"
#include "render/common/sky.h"

/// How much of the zenith's and of the ground's colour a direction with this y has.
vec2 sky_weights(float height) {
    return vec2(1 - square(square(1 - saturate(height))), smoothstep(0, 0.08, -height));
}

vec3 blend_sky(SkyRecord sky, vec2 weights) {
    return sky.horizon + (sky.zenith - sky.horizon) * weights.x + (sky.ground - sky.horizon) * weights.y;
}

vec3 sky_luminance(SkyRecord sky, vec3 direction) {
    return blend_sky(sky, sky_weights(direction.y));
}

/// The mean under a GGX lobe. At roughness 1 that is the cosine lobe of a diffuse surface.
vec3 blurred_sky_luminance(SkyRecord sky, vec3 direction, float roughness) {
    return blend_sky(sky, look_up(sky.blurred_weights, vec2(direction.y * 0.5 + 0.5, roughness)).xy);
}

#endif
