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

/// A dome is a panorama with most of its rows near the horizon, where air and clouds change fastest. Its first and last
/// texels lie on its edges, as in the tables of `look_up`.
vec2 dome_place_of(vec2 place) {
    float below = place.y - 0.5;
    return vec2(place.x, 0.5 + sign(below) * sqrt(abs(below) / 2));
}

/// `around` is to the right and ahead.
vec2 panorama_place(vec2 around, float height) {
    return vec2(atan(around.x, around.y + 1e-20) / (2 * pi) + 0.5, atan(length(around), height) / pi);
}

vec2 dome_place(vec3 direction) {
    return dome_place_of(panorama_place(vec2(direction.x, -direction.z), direction.y));
}

vec3 dome_direction(vec2 place) {
    vec2 centered = place * 2 - 1;
    float elevation = -centered.y * abs(centered.y) * (pi / 2);
    return vec3(cos(elevation) * sin(centered.x * pi), sin(elevation), -cos(elevation) * cos(centered.x * pi));
}

vec3 read_panorama(SkyRecord sky, SampledImage image, vec3 direction, float level) {
    vec2 turn = sky.panorama_turn;
    vec2 around = vec2(dot(direction.xz, turn * vec2(1, -1)), -dot(direction.xz, turn.yx));
    vec2 uv = panorama_place(around, direction.y);
    if (sky.is_dome != 0) {
        vec2 size = vec2(textureSize(textures[nonuniformEXT(image.index)], 0));
        uv = (dome_place_of(uv) * (size - 1) + 0.5) / size;
    }
    return sky.panorama_scale *
           textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(image.index)], samplers[sky.panorama_sampler])),
                      uv, level)
               .rgb;
}

/// The mipmap of a panorama whose texels span this angle.
float panorama_level(SampledImage image, float angle) {
    return log2(angle * textureSize(textures[image.index], 0).y / pi);
}

/// As a pixel that spans `angle` shows it.
vec3 sky_luminance(SkyRecord sky, vec3 direction, float angle) {
    if (sky.backdrop.index != 0) {
        return read_panorama(sky, sky.backdrop, direction, panorama_level(sky.backdrop, angle));
    }
    return blend_sky(sky, sky_weights(direction.y));
}

/// The mean under a GGX lobe. At roughness 1 that is the cosine lobe of a diffuse surface.
vec3 blurred_sky_luminance(SkyRecord sky, vec3 direction, float roughness) {
    if (sky.backdrop.index == 0) {
        return blend_sky(sky, look_up(sky.blurred_weights, vec2(direction.y * 0.5 + 0.5, roughness)).xy);
    }
    if (roughness == 1) {
        return read_panorama(sky, sky.panorama[panorama_levels - 1], direction, 0);
    }
    float place = roughness * (panorama_levels - 1);
    uint sharper = min(uint(place), panorama_levels - 2);
    // Short of the first blurred image, mipmaps stand in for the lobe.
    float level = sharper == 0 ? panorama_level(sky.panorama[0], 2 * square(roughness) + 1e-6) : 0;
    float share = sharper == 0 ? square(place) : place - sharper;
    return mix(read_panorama(sky, sky.panorama[sharper], direction, level),
               read_panorama(sky, sky.panorama[sharper + 1], direction, 0), share);
}

#endif
