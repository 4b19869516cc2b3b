// The light that clouds send to the eye. Needs `params.sky` and `params.clouds`.
#ifndef GLOAM_SKY_CLOUD_LIGHT_GLSL
#define GLOAM_SKY_CLOUD_LIGHT_GLSL

#include "render/common/air.glsl"
#include "render/sky/atmosphere.glsl"
#include "render/sky/cloud_shape.glsl"

/// In metres: without an atmosphere, a cloud this far off has taken on 63% of the sky's colour.
const float plain_haze_distance = 35000;

bool has_atmosphere() {
    return params.sky.atmosphere.transmittance.index != 0;
}

/// Sampled in steps that grow, so that both a billow's own shade and its neighbours' count.
float optical_depth_toward(vec3 point, vec3 to_light, float noise) {
    const int steps = 5;
    const float growth = 2.7;
    float sum = 0;
    float distance = 0;
    float span = 0.022;
    [[unroll]] for (int step = 0; step < steps; ++step) {
        float depth = cloud_depth(point + to_light * (distance + span * mix(0.3, 0.7, noise)), step < 2);
        // A long step stands for much around it, so its outline is softened.
        sum += span * saturate((depth + 0.1 * span) / (cloud_edge + 0.25 * span));
        distance += span;
        span *= growth;
    }
    return sum * params.clouds.extinction;
}

/// Luminance for each lux. Droplets scatter far forward; light that has been scattered often is even, reaches deeper,
/// and builds up only where there is enough cloud around.
float cloud_response(float optical_depth, float alignment, float enclosure) {
    float once = mix(droplet_phase(alignment, 0.85), droplet_phase(alignment, -0.2), 0.35) * exp(-optical_depth);
    float a_few_times = 0.45 * droplet_phase(alignment, 0.55) * exp(-0.25 * optical_depth);
    float diffused = 0.17 * exp(-0.16 * optical_depth) + 0.07 / (1 + 0.04 * optical_depth);
    return once + a_few_times + diffused * enclosure;
}

struct CloudAmbience {
    vec3 above;
    vec3 below;
};

CloudAmbience cloud_ambience() {
    vec3 above = vec3(0);
    [[unroll]] for (int side = 0; side < 3; ++side) {
        float angle = 2 * pi * side / 3;
        above += blurred_sky_luminance(params.sky.record, vec3(0.87 * cos(angle), 0.5, 0.87 * sin(angle)), 1) / 3;
    }
    return CloudAmbience(above / params.sky.unit,
                         blurred_sky_luminance(params.sky.record, vec3(0, -1, 0), 1) / params.sky.unit);
}

/// Of an opaque cloud there, as seen through the air.
vec3 cloud_luminance(CloudRay ray, float distance, CloudAmbience ambience, float noise) {
    vec3 point = point_on(ray, distance);
    float metres = distance * params.clouds.thickness;
    float altitude = (params.clouds.base + saturate(point.y)) * params.clouds.thickness / 1000;
    float covered = saturate(0.35 + 4 * cloud_depth(point + vec3(0, 0.14, 0), false));
    float enclosure =
        mix(1, 0.75, covered) * mix(0.65, 1, saturate(0.5 + 0.7 * cloud_depth(point, false) / cloud_edge));
    vec3 sum = ambience.above * mix(0.85, 0.3, covered) + ambience.below * mix(0.3, 0.1, saturate(point.y));
    for (uint index = 0; index < params.sky.light_count; ++index) {
        SkyLight light = params.sky.lights.at[safe_index(index, params.sky.light_count)];
        float alignment = dot(ray.direction, light.toward);
        float cosine = light.toward.y + metres / (1000 * planet_radius) * alignment;
        vec3 illuminance =
            light.illuminance * (has_atmosphere() ? direct_share(params.sky.atmosphere, altitude, cosine) : vec3(1));
        if (largest(illuminance) > 1e-4) {
            vec3 to_light = vec3(light.toward.x, cosine, light.toward.z);
            sum += illuminance * cloud_response(optical_depth_toward(point, to_light, noise), alignment, enclosure);
        }
    }
    if (has_atmosphere()) {
        Veil veil = veil_within(params.sky.air, ray.direction, metres);
        return sum * veil.transmittance + veil.light / params.sky.unit;
    }
    vec3 behind = blurred_sky_luminance(params.sky.record, ray.direction, 0.4) / params.sky.unit;
    return mix(behind, sum, exp(-metres / plain_haze_distance));
}

/// The light that they add, in the sky's unit, and their transmittance. Marching only finds the density. Light is taken
/// afterwards, at one place in each third of the opacity, so that all threads do that together.
vec4 see_clouds(CloudRay ray, float coarseness, vec2 noise, out float middle) {
    vec3 marked_depths = -log(1 - 0.98 * (vec3(0, 1, 2) + noise.y) / 3);
    CloudPath path =
        march_clouds(ray, coarseness * vec2(0.014, 0.0035), int(128 / coarseness), true, noise.x, marked_depths);
    middle = path.middle;
    float passed = cloud_transmittance(path);
    if (passed > 0.999) {
        return vec4(0, 0, 0, 1);
    }
    CloudAmbience ambience = cloud_ambience();
    vec3 marks = vec3(path.marks.x > 0 ? path.marks.x : path.middle, path.marks.yz);
    vec4 sum = vec4(0);
    for (int mark = 0; mark < 3 && (mark == 0 || marks.x > 0); ++mark) {
        sum += vec4(cloud_luminance(ray, marks.x, ambience, fract(noise.x + mark / 3.0)), 1);
        marks = marks.yzx;
    }
    vec4 seen = vec4(min(sum.rgb / sum.w * (1 - passed), 6e4), passed);
    return any(isnan(seen)) ? vec4(0, 0, 0, 1) : seen;
}

#endif
