// The light that reaches water, from the functions that light all else. Needs `ShadeWaterParams`.
#ifndef GLOAM_WATER_LIGHT_GLSL
#define GLOAM_WATER_LIGHT_GLSL

#define LAMP_SHADOWS
#include "render/common/air.glsl"
#include "render/common/cluster_lights.glsl"
#include "render/common/fog.glsl"
#include "render/water/optics.glsl"
#include "render/water/pictures.glsl"

Surface water_surface(vec3 albedo, vec3 normal, vec3 level_normal, float roughness, float specular) {
    return Surface(albedo, normal, level_normal, vec3(fresnel(1, water_ior)), vec3(0), roughness, 0, 1, specular, 0,
                   false, no_layers(normal));
}

/// From suns and lamps.
vec3 direct_light(Surface surface, Receiver receiver, vec3 to_eye) {
    Brdf brdf = brdf_of(surface, to_eye);
    Receiver sunlit = receiver;
    if (clamp(receiver.position, params.shadowed_low, params.shadowed_high) != receiver.position) {
        sunlit.z = endless_range;
    }
    vec3 sum = sun_lighting(brdf, sunlit);
    add_cluster_lights(sum, brdf, receiver);
    return sum;
}

/// What the air and fog along a ray make of a luminance.
vec3 through_air(vec3 luminance, vec3 start, vec3 direction, float distance) {
    if (distance < sky_depth) {
        Veil veil = veil_before(params.lighting.air, direction, distance);
        luminance = luminance * veil.transmittance + veil.light;
    }
    Haze haze = haze_along(Sight(start, direction, 1), 0, distance);
    return luminance * haze.passed + haze.added;
}

/// What a ray that leaves the water brings back: what a picture shows along it, or else what `ambience` has.
vec3 light_along(vec3 start, vec3 direction, float roughness, Ambience ambience, Glimpse glimpse) {
    vec3 light = vec3(0);
    if (glimpse.weight < 1) {
        light = ambience.specular * (1 - glimpse.sky);
        // The rest of a lobe that dips below the horizon is mirrored up again.
        vec3 lifted = direction.y < 0 ? direction : vec3(direction.x, max(direction.y, square(roughness)), direction.z);
        vec3 sky = sky_around(normalize(lifted), 0.6 * roughness);
        light += mix(ambience.sky, 1, glimpse.sky) * through_air(sky, start, direction, sky_depth);
    }
    if (glimpse.weight > 0) {
        light = mix(light, through_air(glimpse.luminance, start, direction, glimpse.distance), glimpse.weight);
    }
    return light;
}

#endif
