#version 460
// Shades water that is seen from the air: what it mirrors, what shows through it, its own colour, and foam.

#include "render/water/params.h"
PARAMS(ShadeWaterParams);

layout(local_size_x = tile_side, local_size_y = tile_side / 2) in;

#include "render/common/sampling.glsl"
#include "render/water/light.glsl"
#include "render/water/surface.glsl"

/// What lies behind the surface.
struct Bed {
    vec2 at;
    float distance; ///< Through the water, along the refracted ray.
};

/// Of the ray that is refracted at rest, to the depth of `point` or out of the water.
float distance_to(WaterRecord water, Crossing crossing, vec3 refracted, vec3 point) {
    float distance = dot(point - crossing.position, crossing.level_normal) / dot(refracted, crossing.level_normal);
    return clamp(distance, 0, max(smallest(box_crossings(water, crossing.position, refracted)[1]), 0));
}

/// Shifts the picture by as much as the waves turn the refracted ray.
Bed find_bed(WaterRecord water, Crossing crossing, vec3 ray, vec3 refracted, vec2 at, float depth) {
    vec3 straight = position_in(params.behind, at, depth_in(params.behind, at));
    // A crest can hide what is higher than the place where the ray enters it.
    float rise = dot(straight - crossing.position, crossing.level_normal) / max(water.reach, 1e-9);
    float least = distance(straight, crossing.position) * 0.25 * saturate(2 * rise + 0.5);
    Bed bed = Bed(at, max(distance_to(water, crossing, refracted, straight), least));
    vec3 turn = refract(ray, crossing.normal, 1 / water_ior) - refracted;
    const float most_shift = 0.04; // of the picture
    vec2 shift =
        project(params.behind, crossing.position + ray * min(bed.distance, 1e3) + turn * min(bed.distance, 1e3) * 0.6)
            .xy -
        at;
    shift *= inversesqrt(1 + dot(shift, shift) / square(most_shift));
    for (int attempt = 0; attempt < 3; ++attempt) {
        // No part of what is in front, or out of the water, may be read.
        vec2 there = at + shift;
        vec4 depths = textureGather(BILINEAR(params.behind.depth), there);
        float nearest = max(max(depths.x, depths.y), max(depths.z, depths.w));
        vec3 point = position_in(params.behind, there, nearest);
        if (nearest < depth && dot(point - crossing.position, crossing.level_normal) < 0 && there == saturate(there)) {
            float distance = max(distance_to(water, crossing, refracted, point), least);
            // What is much nearer bends the ray over a shorter way.
            if (distance > bed.distance / (2 << attempt)) {
                return Bed(there, distance);
            }
        }
        shift /= 2;
    }
    return bed;
}

/// From 1 at a shore or an object to 0 where its foam ends.
float nearness(WaterRecord water, vec3 position, vec2 at, float pixel, float noise) {
    vec3 behind = position_in(params.behind, at, depth_in(params.behind, at)) - position;
    // Waves break far from the shore if it is flat.
    float nearest = length(behind * vec3(0.12, 1, 0.12));
    const int taps = 6;
    vec2 way = vec2(cos(2 * pi * noise), sin(2 * pi * noise));
    for (int tap = 0; tap < taps && water.foam > pixel; ++tap) {
        vec2 aside = way * (water.foam * (tap + 1) / (taps + 1));
        vec2 there = project(params.behind, position + vec3(aside.x, 0, aside.y)).xy;
        nearest = min(nearest, distance(position_in(params.behind, there, depth_in(params.behind, there)), position));
        way = next_direction(way);
    }
    return saturate(1 - nearest / water.foam);
}

float foam_at(WaterRecord water, Crossing crossing, vec2 at, Receiver receiver) {
    float amount = crossing.facets.churn;
    vec2 place = crossing.position.xz + water.pattern_origin;
    if (water.foam > 0) {
        float near = nearness(water, crossing.position, at, receiver.pixel, receiver.noise);
        // Lines of it run in toward the shore.
        float lines = 0.5 + 0.5 * sin(11 * near - 3 * params.waters.beat + 3 * smooth_noise(place / 8));
        amount = max(amount, near * mix(0.35 + 0.4 * lines, 0.95, square(square(near))));
    }
    if (water.whitecaps > 0 && water.reach > 0) {
        float crest = crossing.facets.height / water.reach * (1 + 0.4 * smooth_noise(place / 4));
        amount = max(amount, 0.8 * saturate(3 * (crest - mix(0.75, 0.2, water.whitecaps))));
    }
    float pixel = receiver.pixel * inversesqrt(abs(receiver.ray.y) + 1e-3) * params.footprint;
    return amount > 0 ? foam_cover(place, amount, pixel, params.waters.beat) : 0;
}

Glimpse mirrored(uint water, Crossing crossing, vec3 direction, float noise) {
    if (params.mirror.color.index != 0 && water == params.mirrored_water && crossing.level_normal.y == 1) {
        return trace_picture(params.mirror, crossing.position, direction, noise);
    }
    return params.traces_screen != 0 ? trace_picture(params.behind, crossing.position, direction, noise) : no_glimpse;
}

/// Between the squares around a pixel whose water is about as far away.
vec3 probed_light(ivec2 pixel, float z) {
    vec2 place = (vec2(pixel) - probed_stride / 2) / probed_stride;
    vec4 sum = vec4(0);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 at = ivec2(floor(place)) + ivec2(corner & 1, corner >> 1);
        vec2 shares = 1.01 - abs(place - vec2(at));
        uvec4 bits = load_bits(params.probed, clamp(at, ivec2(0), (params.view.size - 1) / probed_stride));
        float gap = (uintBitsToFloat(bits.y) - z) / max(abs(z), 1e-9);
        sum += vec4(unpack_light(bits.x), 1) * (bits.z * shares.x * shares.y / (1e-3 + min(square(gap), 1)));
    }
    return sum.rgb / max(sum.a, 1e-9);
}

/// As `ambience_at` would have it, but with no ray where a picture has shown what is mirrored.
Ambience ambience_of(Receiver receiver, vec3 halfway, vec3 direction, Glimpse glimpse) {
    Ambience ambience = Ambience(vec3(0), vec3(0), 1);
    ambience.diffuse =
        params.probed.index != 0 ? probed_light(receiver.pixel_place, receiver.z) : sky_around(halfway, 1);
    if (max(glimpse.weight, glimpse.sky) >= 1) {
        return ambience;
    }
    uint cascade = params.probed.index != 0 ? cascade_at(receiver.position) : VOXELS.cascade_count;
    vec3 start = receiver.position;
    if (cascade < VOXELS.cascade_count) {
        ambience.sky = 0;
        if (leave_surface(cascade, start, receiver.normal, -receiver.ray)) {
            ambience = look_along(cascade, start, direction, 0, ambience.diffuse, ambience.diffuse);
        }
    }
    return with_probed_reflection(ambience, receiver, halfway, 0);
}

void main() {
    find_near_rings();
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    Sighting sighting = unpack_sighting(is_inside(pixel, params.view.size) ? load_bits(params.sightings, pixel).x : 0);
    if (!sighting.crosses || sighting.is_submerged) {
        return;
    }
    WaterRecord water = water_at(sighting.water - 1);
    float depth = load(params.depth, pixel).x;
    float z = linear_depth(depth);
    vec3 ray = normalize(view_ray(pixel));
    vec2 at = (vec2(pixel) + 0.5) / vec2(params.view.size);
    Crossing crossing = crossing_at(water, sighting.axis, pixel, ray, z);
    Surface surface = water_surface(vec3(0), crossing.normal, crossing.level_normal, crossing.roughness, 1);
    Receiver receiver = receiver_of(surface, pixel, z, false);

    vec3 refracted = refract(ray, faceforward(crossing.level_normal, ray, crossing.level_normal), 1 / water_ior);
    refracted = reflect(refracted, dot(refracted, crossing.level_normal) > 0 ? crossing.level_normal : vec3(0));
    Bed bed = find_bed(water, crossing, ray, refracted, at, depth);
    vec3 behind = luminance_in(params.behind, bed.at) * exp(-water.absorption * bed.distance);
    bool is_top = sighting.axis == through_waves;
    // Seen at a slant, deep water is as bright as from above.
    vec3 albedo = murk(water, is_top ? 0 : max(water.level - crossing.position.y, 0), -1, bed.distance);
    // Light comes through crests from their far sides.
    albedo *= 1 + saturate(crossing.facets.height / max(water.reach, 1e-6)) * min(water.reach, 1) * vec3(1.5, 3, 1.5);

    const float foam_albedo = 0.8;
    float foam = is_top ? foam_at(water, crossing, at, receiver) : 0;
    surface.base_color = mix(albedo, vec3(foam_albedo), foam);
    surface.specular = 1 - foam;
    // A sun is half a degree wide.
    const float sun_roughness = 0.07;
    surface.roughness = max(crossing.roughness, sun_roughness);
    vec3 light = direct_light(surface, receiver, -ray);

    float reflectance = fresnel(crossing.cosine, water_ior) * (1 - foam);
    vec3 direction = reflect(ray, crossing.normal);
    direction = reflect(direction, dot(direction, crossing.level_normal) < 0 ? crossing.level_normal : vec3(0));
    // Ambience mirrors about the normal that it is given.
    vec3 halfway = normalize_or(direction - ray, crossing.level_normal);
    Glimpse glimpse = mirrored(sighting.water - 1, crossing, direction, receiver.noise);
    Ambience ambience = ambience_of(receiver, halfway, direction, glimpse);
    light += reflectance * light_along(crossing.position, direction, crossing.roughness, ambience, glimpse);
    light +=
        (1 - reflectance) * (surface.base_color * (params.lighting.ambient + ambience.diffuse) + behind * (1 - foam));
    store(params.color, pixel, vec4(storable(light * params.pre_exposure.at[0], params.brightest), 1));
}
