#version 460
// Shades the pixels whose rays start in water: its fog, and its surface from below.

#include "render/water/params.h"
PARAMS(ShadeWaterParams);

layout(local_size_x = tile_side, local_size_y = tile_side / 2) in;

#define SUBMERGED
#include "render/water/light.glsl"
#include "render/water/surface.glsl"

const vec3 up = vec3(0, 1, 0);

/// The luminance of level white paint, averaged over as much of a ray as shows. Shadows make shafts of it.
vec3 light_in(WaterRecord water, ivec2 pixel, float end) {
    const int taps = 4;
    Surface paint = water_surface(vec3(1), up, up, 1, 0);
    float span = min(end, 1 / (max(smallest(water.absorption), 0.02) * length(view_ray(pixel))));
    Receiver receiver = receiver_of(paint, pixel, min(span / 2, 2), false);
    vec3 sum = (params.lighting.ambient + ambience_at(receiver, up, 1).diffuse) * taps;
    float noise = receiver.noise;
    for (int tap = 0; tap < taps; ++tap) {
        sum += direct_light(paint, receiver_of(paint, pixel, span * (tap + noise) / taps, false), up);
    }
    return sum / taps;
}

/// What the water along a ray makes of a luminance.
vec3 through_water(WaterRecord water, vec3 light, vec3 luminance, vec3 start, vec3 direction, float distance) {
    return luminance * exp(-water.absorption * distance) +
           light * murk(water, max(water.level - start.y, 0), direction.y, distance);
}

/// The suns, as a rough surface spreads them around a refracted ray.
vec3 sun_glare(Crossing crossing, Receiver receiver, vec3 direction) {
    float variance = 0.1 * crossing.facets.variance + 2e-4;
    vec3 sum = vec3(0);
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = sun_at(index);
        vec3 away = direction - sun.to_sun;
        sum += sunlight_at(sun, receiver.position) * exp(-dot(away, away) / variance) / (pi * variance);
    }
    return sum;
}

/// Along a ray that leaves the picture. The bed is taken to go on as it is at the picture's foot.
vec3 unseen_bed(WaterRecord water, vec3 light, vec3 start, vec3 direction) {
    const vec2 foot = vec2(0.5, 1);
    float drop = start.y - position_in(params.behind, foot, depth_in(params.behind, foot)).y;
    if (drop <= 0 || direction.y >= 0) {
        return through_water(water, light, vec3(0), start, direction, endless_water);
    }
    const int taps = 8;
    vec3 bed = vec3(0);
    [[unroll]] for (int tap = 0; tap < taps; ++tap) {
        bed += luminance_in(params.behind, vec2((tap + 0.5) / taps, 1)) / taps;
    }
    return through_water(water, light, bed, start, direction, min(drop / -direction.y, endless_water));
}

/// Beyond 48.6 degrees from its normal, it is a perfect mirror.
vec3 surface_from_below(WaterRecord water, Crossing crossing, ivec2 pixel, vec3 ray, float z, vec3 light) {
    Receiver receiver = receiver_of(water_surface(vec3(0), up, up, 0, 0), pixel, z, false);
    // The edge of that window is as soft as the surface is rough.
    float spread = sqrt(crossing.facets.variance) / 2;
    vec2 cosines = clamp(crossing.cosine + vec2(-spread, spread), 1e-4, 1);
    float reflectance = (fresnel(cosines.x, 1 / water_ior) + fresnel(cosines.y, 1 / water_ior)) / 2;

    vec3 direction = reflect(ray, crossing.normal);
    direction = reflect(direction, dot(direction, crossing.level_normal) < 0 ? crossing.level_normal : vec3(0));
    Glimpse glimpse = params.traces_screen != 0 && reflectance > 0.1
                          ? trace_picture(params.behind, crossing.position, direction, receiver.noise)
                          : no_glimpse;
    vec3 sum = reflectance *
               mix(unseen_bed(water, light, crossing.position, direction),
                   through_water(water, light, glimpse.luminance, crossing.position, direction, glimpse.distance),
                   glimpse.weight);
    if (reflectance < 1) {
        vec3 across = normalize_or(ray + crossing.normal * crossing.cosine, vec3(0));
        float beyond = refracted_cosine(max(crossing.cosine, (cosines.y + crossing.cosine) / 2), 1 / water_ior);
        receiver.ray = normalize(across * sqrt(1 - square(beyond)) - crossing.normal * beyond);
        glimpse = trace_picture(params.behind, crossing.position, receiver.ray, receiver.noise);
        // Ambience looks along the mirrored ray.
        direction = receiver.ray;
        receiver.ray = reflect(direction, up);
        Ambience ambience = ambience_at(receiver, up, 0);
        vec3 glare =
            sun_glare(crossing, receiver, direction) * mix(ambience.sky, 1, glimpse.sky) * (1 - glimpse.weight);
        sum += (1 - reflectance) * (light_along(crossing.position, direction, crossing.roughness, ambience, glimpse) +
                                    glare * haze_along(Sight(crossing.position, direction, 1), 0, sky_depth).passed);
    }
    return sum;
}

void main() {
    find_near_rings();
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    Sighting sighting = unpack_sighting(is_inside(pixel, params.view.size) ? load_bits(params.sightings, pixel).x : 0);
    if (!sighting.is_submerged) {
        return;
    }
    WaterRecord water = water_at(sighting.water - 1);
    float z = min(depth_ahead(load(params.depth, pixel).x), endless_water);
    vec3 ray = normalize(view_ray(pixel));
    vec3 light = light_in(water, pixel, z);
    vec3 seen = load(params.behind.color, pixel).rgb / params.pre_exposure.at[0];
    if (sighting.crosses) {
        seen = surface_from_below(water, crossing_at(water, sighting.axis, pixel, ray, z), pixel, ray, z, light);
    }
    float distance = max(z - params.near_plane, 0) * length(view_ray(pixel));
    seen = through_water(water, light, seen, world_position(pixel, params.near_plane), ray, distance);
    store(params.color, pixel, vec4(storable(seen * params.pre_exposure.at[0], params.brightest), 1));
}
