#ifndef GLOAM_COMMON_SUNLIGHT_GLSL
#define GLOAM_COMMON_SUNLIGHT_GLSL

#include "render/common/images.glsl"
#include "render/common/lights.h"
#include "render/common/math.glsl"

/// A sun's illuminance as the clouds leave it, before any surface casts its shadow.
vec3 sunlight_at(SunRecord sun, vec3 position) {
    CloudShadow clouds = sun.clouds;
    if (clouds.map.index == 0) {
        return sun.illuminance;
    }
    vec2 place = fract((position.xz - clouds.slope * position.y) * clouds.scale + clouds.offset);
    float above = saturate((position.y - clouds.layer.x) / (clouds.layer.y - clouds.layer.x));
    return sun.illuminance * mix(look_up(clouds.map, place).x, 1, above);
}

/// The same, averaged over a wide stretch of country.
vec3 mean_sunlight(SunRecord sun) {
    CloudShadow clouds = sun.clouds;
    float above = saturate(-clouds.layer.x / (clouds.layer.y - clouds.layer.x));
    return sun.illuminance * (clouds.map.index == 0 ? 1 : mix(clouds.mean, 1, above));
}

#endif
