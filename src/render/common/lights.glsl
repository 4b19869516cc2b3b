// What each kind of light adds to a surface. Without LAMP_SHADOWS, point and spot lights have none.
// With SIMPLE_LAMPS, all that have any have maps. DEFERS_DETAIL leaves out the share of a lamp that needs a fine
// shadow or one for scattered light, and ADDS_DETAIL gives only that.
// Needs `params.view` and `params.lighting`.
#ifndef GLOAM_COMMON_LIGHTS_GLSL
#define GLOAM_COMMON_LIGHTS_GLSL

#define VOXELS params.lighting.voxels
#define VOLUME params.lighting.volume

#include "render/common/ambience.glsl"
#include "render/common/brdf.glsl"
#include "render/common/clusters.glsl"
#include "render/common/lamp_shadow.glsl"
#include "render/common/probes.glsl"
#include "render/common/reflection_probes.glsl"
#include "render/common/sky.glsl"
#include "render/common/sun_shadow.glsl"
#include "render/common/sunlight.glsl"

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

/// How far short of a lamp a ray from this cascade ends.
float lamp_fitting(uint cascade, vec3 lamp) {
    // Coarse cells swallow a lamp that is near a wall. It had better shine through that wall than go out.
    uint coarser = min(max(cascade, cascade_at(lamp)), VOXELS.cascade_count - 1);
    return VOXELS.cascades[is_occupied(coarser, lamp) ? coarser : 0].voxel / 2;
}

bool voxels_show_lamp(vec3 lamp, Receiver receiver) {
    uint cascade = cascade_at(receiver.position);
    vec3 start = receiver.position;
    return leave_surface(cascade, start, receiver.normal, -receiver.ray) &&
           sees_lamp(cascade, start, lamp - start, lamp_fitting(cascade, lamp));
}

vec2 lamp_shadow(PlacedLight light, uint lamp, Layers layers, Receiver receiver, float detail) {
#ifndef SIMPLE_LAMPS
    if (lamp == traced_lamp) {
        return vec2(voxels_show_lamp(light.position, receiver));
    }
#endif
    return lamp_visibility(params.lighting.shadow_style, params.lighting.lamp_atlas, params.lighting.lamps,
                           lamp == traced_lamp ? 0 : max(lamp, 1) - 1, light.position, receiver, layers, detail);
}

/// This and the next, squared, multiply a lamp's intensity. It is below 0 beyond the lamp's range.
float range_window(PlacedLight light, float distance_squared) {
    return 1 - square(distance_squared * light.inverse_range_squared);
}

float cone_share(PlacedLight light, vec3 to_light) {
    return saturate(light.cone_offset - dot(light.direction, to_light) * light.cone_scale);
}

#ifdef DEFERS_DETAIL
/// A bit for each lamp that is not yet whole. Every 32nd has the same one.
uint deferred_lamps = 0;
#endif

/// `backlight` is the luminance without any lamps, in its strongest channel.
void add_light(inout vec3 sum, float backlight, PlacedLight light, uint lamp, Brdf brdf, Receiver receiver) {
    vec3 offset = light.position - receiver.position;
    float distance_squared = max(dot(offset, offset), 1e-12);
    float window = range_window(light, distance_squared);
    if (window > 0 && can_reflect(brdf, offset)) {
        float inverse_distance = inversesqrt(distance_squared);
        vec3 to_light = offset * inverse_distance;
        float cone = 1;
        if (light.cone_scale > 0) {
            cone = cone_share(light, to_light);
        }
        float falloff = square(window * cone * inverse_distance);
        vec3 reflected = reflect_light(brdf, to_light, vec2(falloff)) * light.intensity;
#ifdef LAMP_SHADOWS
        if (lamp != 0 && cone > 0) {
            // The fine points of a shadow cannot be seen if its lamp adds this little.
            const vec2 faint_shares = vec2(0.05, 0.1);
            float detail = smoothstep(faint_shares.x, faint_shares.y, largest(reflected) / (backlight + 1e-30));
            float share = 1;
#if defined(DEFERS_DETAIL)
            share = lamp == traced_lamp ? 1 : (scatters(brdf.layers) ? 0 : 1 - detail);
            deferred_lamps |= share < 1 ? 1U << (lamp - 1) % 32 : 0;
            detail = 0;
#elif defined(ADDS_DETAIL)
            share = scatters(brdf.layers) ? 1 : detail;
            detail = scatters(brdf.layers) ? detail : 1;
#endif
            if (share == 0) {
                return;
            }
            vec2 visibility = lamp_shadow(light, lamp, brdf.layers, receiver, detail) * share;
#if defined(LAYERED) && !defined(DEFERS_DETAIL)
            reflected = reflect_light(brdf, to_light, visibility * falloff) * light.intensity;
#else
            reflected *= visibility.x;
#endif
        }
#endif
        sum += reflected;
    }
}

/// Looks the shadows up itself, so it serves any point.
vec3 sun_lighting(Brdf brdf, Receiver receiver) {
    vec3 sum = vec3(0);
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = sun_at(index);
        vec2 visibility = sun_visibility(params.lighting.shadow_style, sun.shadow, receiver, brdf.layers);
        sum += reflect_light(brdf, sun.to_sun, visibility) * sunlight_at(sun, receiver.position);
    }
    return sum;
}

vec3 sky_around(vec3 direction, float roughness) {
    return blurred_sky_luminance(params.lighting.indirect_sky, direction, roughness);
}

/// No probe lives far outside the scene's bounds, where a sea goes on.
bool is_outside_scene(vec3 position) {
    return position != clamp(position, VOXELS.low, VOXELS.high);
}

/// One ray tells whether a reflection shows the sky, or else a face; probes are too `blurred` for either.
Ambience look_along(uint cascade, vec3 start, vec3 lobe, float roughness, vec3 diffuse, vec3 blurred) {
    VoxelHit hit = trace_voxels(cascade, start, lobe, endless_range);
    float sharpness = saturate(1 - 2 * roughness);
    uint face = face_of(hit);
    vec3 mirrored = hit.is_blocked ? blurred : vec3(0);
    if (face != 0) {
        mirrored = glow_of(face);
    }
    return Ambience(diffuse, mix(blurred, mirrored, sharpness), hit.is_blocked ? 0 : sharpness);
}

/// The one way to the scene's indirect light, for any point and whatever `gi.mode` is.
Ambience ambience_at(Receiver receiver, vec3 normal, float roughness) {
    if (receiver.is_in_depth && params.lighting.ambience.index != 0) {
        return unpack_ambience(load_bits(params.lighting.ambience, receiver.pixel_place));
    }
    if (receiver.is_in_depth || VOLUME.grid_count == 0 || cascade_at(receiver.position) >= VOXELS.cascade_count) {
        return Ambience(sky_around(normal, 1), vec3(0), 1);
    }
    uint cascade = cascade_at(receiver.position);
    vec3 start = receiver.position;
    Probe probe = dark_probe;
    if (!leave_surface(cascade, start, receiver.normal, -receiver.ray) || !read_probes(start, receiver.normal, probe)) {
        return is_outside_scene(start) ? Ambience(sky_around(normal, 1), vec3(0), 1) : Ambience(vec3(0), vec3(0), 0);
    }
    vec3 lobe = lobe_direction(-receiver.ray, normal, roughness);
    return look_along(cascade, start, lobe, roughness, diffuse_from(probe, normal), diffuse_from(probe, lobe));
}

/// For a surface that the pass of reflections does not reach.
Ambience with_probed_reflection(Ambience ambience, Receiver receiver, vec3 normal, float roughness) {
    float sharpness = 1 - smoothstep(0.1, 0.3, roughness);
    if (receiver.is_in_depth || sharpness == 0) {
        return ambience;
    }
    ProbedLight probed =
        trace_probes(params.lighting.reflection_probes, receiver.position, reflect(receiver.ray, normal), true);
    float rest = 1 - probed.weight * sharpness;
    return Ambience(ambience.diffuse, ambience.specular * rest + probed.surfaces * sharpness,
                    ambience.sky * rest + probed.sky * sharpness);
}

vec3 reflection_in(Ambience ambience, vec3 to_eye, vec3 normal, float roughness) {
    return ambience.specular + ambience.sky * sky_around(lobe_direction(to_eye, normal, roughness), roughness);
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

vec3 base_reflection(Brdf brdf, float roughness, Ambience ambience) {
    return reflection_in(ambience, brdf.to_eye, mirror_normal(brdf, roughness), roughness);
}

vec3 coat_reflection(Brdf brdf, Ambience ambience) {
    return reflection_in(ambience, brdf.to_eye, brdf.layers.clearcoat_normal, brdf.layers.clearcoat_roughness);
}

vec3 specular_albedo(Brdf brdf) {
    return (brdf.head_on * brdf.integrals.x + brdf.grazing * brdf.integrals.y) * brdf.below_sheen;
}

vec3 ambient_lighting(Brdf brdf, float roughness, Ambience ambience) {
    vec3 arriving = ambience.diffuse;
    vec3 diffuse = brdf.diffuse * share_below_surface(brdf);
    vec3 specular = specular_albedo(brdf) * base_reflection(brdf, roughness, ambience);
#ifdef LAYERED
    Layers layers = brdf.layers;
    specular += layers.sheen_color * min(brdf.sheen_albedo, 1) * arriving;
    if (layers.clearcoat > 0) {
        specular = mix(specular, coat_reflection(brdf, ambience), brdf.coat_fresnel);
    }
    if (largest(layers.through) > 0) {
        // The far side is taken to be as sheltered as this one.
        arriving = mix(arriving, ambience.specular + ambience.sky * sky_around(-brdf.normal, 1), layers.through);
    }
    diffuse *= float(!layers.has_lightmap);
#endif
    return diffuse * arriving + specular;
}

/// Emission, and all light that has no one direction.
vec3 indirect_lighting(Brdf brdf, Surface surface, Receiver receiver, vec3 ambient_albedo) {
    vec3 sum = surface.layers.has_lightmap ? vec3(0) : params.lighting.ambient * ambient_albedo;
    if (params.lighting.has_ambience != 0) {
        Ambience ambience = ambience_at(receiver, surface.normal, surface.roughness);
        sum += ambient_lighting(brdf, surface.roughness,
                                with_probed_reflection(ambience, receiver, surface.normal, surface.roughness));
    }
    return sum * surface.occlusion + surface.emission * (1 - brdf.coat_fresnel);
}

/// No NaN or infinity may reach the images that later frames read. What is too bright keeps its hue.
vec3 storable(vec3 exposed, float brightest) {
    vec3 color = clamp(mix(exposed, vec3(0), isnan(exposed)), 0, 1e30);
    return largest(color) > brightest ? color * (brightest / largest(color)) : color;
}

#endif
