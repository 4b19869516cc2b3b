// What each kind of light adds to a surface. Without LAMP_SHADOWS, point and spot lights have none.
// Needs `params.view` and `params.lighting`.
#ifndef GLOAM_COMMON_LIGHTS_GLSL
#define GLOAM_COMMON_LIGHTS_GLSL

#include "render/common/brdf.glsl"
#include "render/common/clusters.glsl"
#include "render/common/lamp_shadow.glsl"
#include "render/common/sky.glsl"
#include "render/common/sun_shadow.glsl"

Brdf brdf_of(Surface surface, vec3 to_eye) {
    return make_brdf(surface, to_eye, params.lighting.brdf_table, params.lighting.multiscatter != 0);
}

SunRecord sun_at(uint index) {
    return params.lighting.suns.at[safe_index(index, params.lighting.sun_count)];
}

Receiver receiver_of(Surface surface, ivec2 pixel, float z, bool is_in_depth) {
    return make_receiver(params.lighting.shadow_style, surface, pixel, z, is_in_depth);
}

/// The index plus one of a light's shadow, or 0.
uint lamp_of(uint light) {
#ifdef LAMP_SHADOWS
    return params.lighting.clusters.lamps.at[light];
#else
    return 0;
#endif
}

void add_light(inout vec3 sum, PlacedLight light, uint lamp, Brdf brdf, Receiver receiver) {
    vec3 offset = light.position - receiver.position;
    float distance_squared = max(dot(offset, offset), 1e-12);
    float window = 1 - square(distance_squared * light.inverse_range_squared);
    if (window > 0 && can_reflect(brdf, offset)) {
        float inverse_distance = inversesqrt(distance_squared);
        vec3 to_light = offset * inverse_distance;
        float cone = saturate(light.cone_offset - dot(light.direction, to_light) * light.cone_scale);
        vec2 visibility = vec2(1);
#ifdef LAMP_SHADOWS
        if (lamp != 0 && cone > 0) {
            visibility =
                lamp_visibility(params.lighting.shadow_style, params.lighting.lamp_atlas, params.lighting.lamps,
                                max(lamp, 1) - 1, light.position, receiver, brdf.layers);
        }
#endif
        sum += reflect_light(brdf, to_light, visibility) * light.intensity * square(window * cone * inverse_distance);
    }
}

/// Looks the shadows up itself, so it serves any point.
vec3 sun_lighting(Brdf brdf, Receiver receiver) {
    vec3 sum = vec3(0);
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = sun_at(index);
        vec2 visibility = sun_visibility(params.lighting.shadow_style, sun.shadow, receiver, brdf.layers);
        sum += reflect_light(brdf, sun.to_sun, visibility) * sun.illuminance;
    }
    return sum;
}

vec3 sky_around(vec3 direction, float roughness) {
    return blurred_sky_luminance(params.lighting.sky, direction, roughness);
}

vec3 sky_in_reflection(vec3 to_eye, vec3 normal, float roughness) {
    // A rough surface's lobe leans from the mirror direction toward the normal.
    return sky_around(normalize_or(mix(reflect(-to_eye, normal), normal, square(roughness)), normal), roughness);
}

/// A brushed surface mirrors as if it were bent round its grooves.
vec3 mirror_normal(Brdf brdf, float roughness) {
#ifdef LAYERED
    vec3 groove = cross(brdf.normal, brdf.layers.tangent);
    vec3 bent = normalize_or(brdf.to_eye - groove * dot(groove, brdf.to_eye), brdf.normal);
    float straightness = square(square(1 - brdf.layers.anisotropy * (1 - roughness)));
    return normalize_or(mix(bent, brdf.normal, straightness), brdf.normal);
#else
    return brdf.normal;
#endif
}

vec3 sky_lighting(Brdf brdf, float roughness) {
    vec3 around_normal = sky_around(brdf.normal, 1);
    vec3 diffuse = brdf.diffuse * share_below_surface(brdf);
    vec3 specular = (brdf.head_on * brdf.integrals.x + brdf.grazing * brdf.integrals.y) *
                    sky_in_reflection(brdf.to_eye, mirror_normal(brdf, roughness), roughness);
#ifdef LAYERED
    Layers layers = brdf.layers;
    specular = specular * brdf.below_sheen + layers.sheen_color * min(brdf.sheen_albedo, 1) * around_normal;
    if (layers.clearcoat > 0) {
        specular = mix(specular, sky_in_reflection(brdf.to_eye, layers.clearcoat_normal, layers.clearcoat_roughness),
                       brdf.coat_fresnel);
    }
    if (largest(layers.through) > 0) {
        around_normal = mix(around_normal, sky_around(-brdf.normal, 1), layers.through);
    }
    diffuse *= float(!layers.has_lightmap);
#endif
    return diffuse * around_normal + specular;
}

/// Emission, and all light that has no one direction.
vec3 indirect_lighting(Brdf brdf, Surface surface, vec3 ambient_albedo) {
    vec3 sum = surface.layers.has_lightmap ? vec3(0) : params.lighting.ambient * ambient_albedo;
    if (params.lighting.sky_lights != 0) {
        sum += sky_lighting(brdf, surface.roughness);
    }
    return sum * surface.occlusion + surface.emission * (1 - brdf.coat_fresnel);
}

/// No NaN or infinity may reach the images that later frames read.
vec3 storable(vec3 exposed, float brightest) {
    return clamp(mix(exposed, vec3(0), isnan(exposed)), 0, brightest);
}

#endif
