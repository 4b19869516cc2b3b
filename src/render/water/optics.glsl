#ifndef GLOAM_WATER_OPTICS_GLSL
#define GLOAM_WATER_OPTICS_GLSL

#include "render/common/math.glsl"

const float water_ior = 1.333;

/// Of the angle that a ray goes on at; 0 if it cannot. `ratio` is the far side's index over the near side's.
float refracted_cosine(float cosine, float ratio) {
    return sqrt(max(1 - (1 - square(cosine)) / square(ratio), 0));
}

/// The share of unpolarised light that is reflected, by Fresnel's own equations.
float fresnel(float cosine, float ratio) {
    float beyond = refracted_cosine(cosine, ratio);
    vec2 near = vec2(cosine, ratio * cosine);
    vec2 far = vec2(ratio * beyond, beyond);
    vec2 amplitudes = (near - far) / (near + far);
    return dot(amplitudes, amplitudes) / 2;
}

/// What the water along a ray scatters back, as the albedo of a matte paint on its surface. The ray starts `depth` down
/// and rises by `rise` for each metre. Daylight fades on its way down as the ray does.
vec3 murk(WaterRecord water, float depth, float rise, float distance) {
    float closing = max(1 - rise, 0.01);
    return water.color * exp(-water.absorption * depth) * (1 - exp(-water.absorption * (distance * closing))) *
           (2 / closing);
}

#endif
