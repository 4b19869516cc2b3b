// The light that a particle scatters. It takes what fog would at the same place.
#ifndef GLOAM_PARTICLES_SCATTER_GLSL
#define GLOAM_PARTICLES_SCATTER_GLSL

#include "render/common/air_light.glsl"
#include "render/particles/dimming.glsl"
#include "render/particles/smoke.glsl"

/// The share of the light from that way that gets through its own emitter's smoke, however often it is scattered.
float through_smoke(vec3 position, vec3 to_light) {
    const int steps = 5;
    float depth = 0;
    for (int step = 0; step < steps && LOOK.self_shadow > 0; ++step) {
        vec3 place = place_in_smoke(position) + to_light * (step + 0.7);
        [[unroll]] for (int corner = 0; corner < 8; ++corner) {
            float share;
            uint cell = smoke_cell(place, corner, share);
            depth += params.smoke.at[cell] * share;
        }
    }
    return 1 / (1 + depth * LOOK.self_shadow / smoke_units);
}

Probe open_sky() {
    Probe sum = dark_probe;
    for (uint side = 0; side < 6; ++side) {
        vec3 direction = vec3(direction_step(side));
        vec3 light = sky_around(direction, 1);
        // A matte surface keeps 2/3 of the first band.
        add_ray(sum, direction * 1.5, light / 6);
    }
    return sum;
}

Probe indirect_light_at(vec3 position, vec3 to_eye) {
    float openness = VOLUME.grid_count > 0 ? openness_at(position) : 1;
    Probe sum = dark_probe;
    Probe probe;
    if (openness < 1) {
        uint cascade = min(cascade_at(position), VOXELS.cascade_count - 1);
        bool is_clear = !is_occupied(cascade, position) || leave_surface(cascade, position, vec3(0), to_eye);
        if (is_clear && read_probes(position, vec3(0), probe)) {
            add_probe(sum, probe, 1 - openness);
        } else if (openness > 0) {
            openness = 1;
        }
    }
    if (openness > 0) {
        add_probe(sum, open_sky(), openness);
    }
    return sum;
}

/// Shadows are looked up at this many depths within the particle's radius.
void add_direct_light(inout Probe sum, ivec2 pixel, float z, float radius, int depths) {
    Sight sight = sight_of(pixel);
    vec3 position = point_on(sight, z);
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = sun_at(index);
        float seen = sun.shadow.maps.index == 0 ? 1 : 0;
        for (int depth = 0; depth < depths && sun.shadow.maps.index != 0; ++depth) {
            float nearer = max(z - radius * depth / depths, z / 2);
            seen += air_sees_sun(sun.shadow, point_on(sight, nearer), nearer) / depths;
        }
        seen *= droplet_phase(dot(sun.to_sun, sight.direction), LOOK.anisotropy) * through_smoke(position, sun.to_sun);
        add_ray(sum, sun.to_sun, sunlight_at(sun, position) * seen);
    }

    ClusterReader clusters = params.lighting.clusters;
    uint slice = slice_at(clusters.grid, z);
    for (uint word = 0; word < clusters.grid.words; ++word) {
        for (uint rest = tile_mask(clusters, pixel / tile_side, word) & slice_mask(clusters, slice, word); rest != 0;) {
            uint index = word * 32 + take_bit(rest);
            PlacedLight light = clusters.lights.at[index];
            vec3 offset = light.position - position;
            // No puff is all at one point, however near the lamp that is.
            float distance_squared = dot(offset, offset) + square(radius / 2) + 1e-12;
            vec3 to_light = offset * inversesqrt(distance_squared);
            float share = square(saturate(range_window(light, dot(offset, offset))) * cone_share(light, to_light));
            if (share > 0) {
                share *= air_sees_lamp(lamp_of(index), light.position, position) *
                         droplet_phase(dot(to_light, sight.direction), LOOK.anisotropy);
                add_ray(sum, to_light, light.intensity * (share / distance_squared));
            }
        }
    }
}

vec3 mean_of(Probe probe) {
    return vec3(probe.channels[0].w, probe.channels[1].w, probe.channels[2].w);
}

/// What dips into a surface is lit where it still shows, and not from within that.
float shown_z(ivec2 pixel, float z, float radius) {
    float sunk = z + 0.2 * radius - surface_z(pixel);
    return max(z - max(sunk, 0) * (1 - smoothstep(3 * radius, 6 * radius, sunk)), z / 2);
}

/// `tint` multiplies it.
SpriteLight light_sprite(Appearance own, Sprite sprite, ivec4 box, vec3 tint) {
    ivec2 middle = nearest_pixel(sprite.center);
    vec3 position = world_position(middle, shown_z(middle, sprite.z, own.radius));
    Probe indirect = indirect_light_at(position, -normalize(view_ray(middle)));

    // A large one is lit at four points of the part of it that is in view.
    const float least_varied = 12; // pixels
    bool is_large = box.z - box.x + box.w - box.y > 2 * least_varied;
    vec2 low = is_large ? mix(vec2(box.xy), vec2(box.zw), 0.25) : vec2(middle);
    vec2 size = is_large ? vec2(box.zw - box.xy) / 2 : vec2(0);
    uvec4 corners = uvec4(0);
    Probe all = dark_probe;
    for (int corner = 0; corner < (is_large ? 4 : 1); ++corner) {
        ivec2 pixel = nearest_pixel(low + 0.5 + size * vec2(corner & 1, corner >> 1));
        float z = shown_z(pixel, sprite.z, own.radius);
        Probe here = dark_probe;
        add_probe(here, indirect, mix(through_smoke(world_position(pixel, z), vec3(0, 1, 0)), 1, 0.4));
        add_ray(here, vec3(0), params.lighting.ambient);
        add_direct_light(here, pixel, z, own.radius, is_large ? 4 : 1);
        add_probe(all, here, 1);
        corners =
            mix(corners, uvec4(pack_light(mean_of(here) * tint)), greaterThanEqual(ivec4(0, 1, 2, 3), ivec4(corner)));
    }
    // A matte surface's first band is twice its mean.
    mat3 moments = mat3(all.channels[0].xyz, all.channels[1].xyz, all.channels[2].xyz);
    vec3 gain = 2 * LOOK.relief / max(mean_of(all), 1e-30);
    vec3 right = params.view.to_world * vec3(normalize(sprite.across), 0);
    vec3 up = params.view.to_world * vec3(normalize(sprite.up), 0);
    return SpriteLight(corners, low + 0.5, 1 / max(size, 1), vec4(right * moments * gain, 0),
                       vec4(up * moments * gain, 0));
}

#endif
