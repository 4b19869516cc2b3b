// Light in a round atmosphere, after Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering
// Technique". Lengths are in km, and a `cosine` is from the zenith.
#ifndef GLOAM_SKY_ATMOSPHERE_GLSL
#define GLOAM_SKY_ATMOSPHERE_GLSL

#include "render/common/images.glsl"
#include "render/common/math.glsl"
#include "render/sky/params.h"

struct Medium {
    vec3 gas;  ///< Scattering.
    vec3 haze; ///< Scattering.
    vec3 extinction;
};

Medium medium_at(Atmosphere atmosphere, float altitude) {
    vec3 gas = gas_scattering * exp(-altitude / gas_scale_height);
    vec3 haze = haze_extinction * atmosphere.haze * exp(-altitude / haze_scale_height);
    float ozone = saturate(1 - abs(altitude - ozone_height) / ozone_half_width);
    return Medium(gas, haze * haze_albedo, gas + haze + ozone_absorption * ozone);
}

/// Differences of squared radii are kept as products, which a float can hold to the centimetre.
float squared_horizon_distance(float altitude) {
    return altitude * (2 * planet_radius + altitude);
}

float horizon_cosine(float altitude) {
    return -sqrt(squared_horizon_distance(altitude)) / (planet_radius + altitude);
}

float altitude_along(float altitude, float cosine, float distance) {
    float excess = squared_horizon_distance(altitude) + distance * (distance + 2 * (planet_radius + altitude) * cosine);
    return max(excess / (planet_radius + sqrt(square(planet_radius) + excess)), 0);
}

float distance_to_space(float altitude, float cosine) {
    float along = (planet_radius + altitude) * cosine;
    return sqrt(max(square(along) + squared_horizon_distance(air_height) - squared_horizon_distance(altitude), 0)) -
           along;
}

/// To the ground or to space.
float distance_through_air(float altitude, float cosine) {
    if (cosine >= horizon_cosine(altitude)) {
        return distance_to_space(altitude, cosine);
    }
    float along = (planet_radius + altitude) * cosine;
    return squared_horizon_distance(altitude) /
           (sqrt(max(square(along) - squared_horizon_distance(altitude), 0)) - along);
}

/// The cosine of a light, `distance` along a ray from `altitude` that has reached `reached`.
float light_cosine_along(float altitude, vec3 direction, float distance, float reached, vec3 to_light) {
    return ((planet_radius + altitude) * to_light.y + distance * dot(direction, to_light)) / (planet_radius + reached);
}

// Both tables have most of their texels near the ground and the horizon.

vec3 transmittance_to_space(Atmosphere atmosphere, float altitude, float cosine) {
    float horizon = horizon_cosine(altitude);
    vec2 place = sqrt(saturate(vec2((cosine - horizon) / (1 - horizon), altitude / air_height)));
    return exp(-look_up(atmosphere.transmittance, place).rgb);
}

vec3 scattered_luminance(Atmosphere atmosphere, float altitude, float cosine) {
    vec2 place = vec2(0.5 + 0.5 * sign(cosine) * sqrt(abs(cosine)), sqrt(altitude / air_height));
    return exp(look_up(atmosphere.multiple, saturate(place)).rgb);
}

/// The share of a light that gets past the planet and the air.
vec3 direct_share(Atmosphere atmosphere, float altitude, float cosine) {
    const float setting_width = 0.005;
    return transmittance_to_space(atmosphere, altitude, cosine) *
           smoothstep(-setting_width, setting_width, cosine - horizon_cosine(altitude));
}

/// What a step adds for each unit of light that is scattered in one km, given the share that gets through it.
vec3 step_weight(vec3 extinction, float span, vec3 passed) {
    vec3 depth = extinction * span;
    return span * mix((1 - passed) / max(depth, 1e-20), 1 - depth / 2, lessThan(depth, vec3(0.01)));
}

#endif
