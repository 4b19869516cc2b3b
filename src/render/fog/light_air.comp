#version 460
// Finds the colour of the fog in each froxel that is in sight.

#include "render/fog/params.h"
PARAMS(LightAirParams);

#include "render/fog/air_lamps.glsl"
#include "render/fog/stretch.glsl"
#include "render/fog/volumes.glsl"

layout(local_size_x = fog_group_side, local_size_y = fog_group_side, local_size_z = fog_group_slices) in;

/// Of how far past the grid's start the group's stretches go.
shared uint deepest_bits;

/// Each square of four columns takes turns along the slice, and the blur in sum_air.comp weighs those turns equally.
float dither_of(ivec2 column) {
    float within_turn = fract(0.5 + params.lighting.shadow_style.phase);
    return ((((column.x ^ column.y) & 1) * 2 + (column.y & 1)) + within_turn) / 4;
}

Beam beam_of(Stretch stretch, float dither) {
    Sight sight = stretch.sight;
    float z = mix(stretch.from, stretch.to, 0.5);
    float half_depth = max(z - stretch.from, 1e-12);
    float width = FOG.grid.stride * params.view.pixel_scale.y * (params.view.is_orthographic != 0 ? 1 : z);
    vec3 middle = point_on(sight, z);
    return Beam(middle, sight.direction, half_depth * sight.stretch, (stretch.clear - z) * sight.stretch,
                square(0.3 * width), FOG.extinction * exp(-max(middle.y - FOG.height, 0) * FOG.inverse_falloff),
                dither);
}

vec3 glow_of_suns(Stretch stretch, float dither) {
    vec3 sum = vec3(0);
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = sun_at(index);
        float seen = 1;
        if (sun.shadow.maps.index != 0) {
            seen = 0;
            for (int step = 0; step < params.steps; ++step) {
                float z = min(mix(stretch.from, stretch.to, (step + dither) / params.steps), stretch.clear);
                seen += air_sees_sun(sun.shadow, point_on(stretch.sight, z), z) / params.steps;
            }
        }
        vec3 place = point_on(stretch.sight, mix(stretch.from, stretch.to, dither));
        sum += sunlight_at(sun, place) * (seen * phase(dot(sun.to_sun, stretch.sight.direction)));
    }
    return sum;
}

vec3 indirect_glow(ivec2 column, int slice, vec3 direction) {
    if (params.indirect.index == 0) {
        return scattered_sky(direction);
    }
    vec4 sum = sample_slice(params.indirect, bundle_count(), (vec2(column) + 0.5) / fog_bundle_side - 0.5, slice);
    return sum.rgb / max(sum.a, 1e-30);
}

void main() {
    ivec2 column = min(ivec2(gl_GlobalInvocationID), FOG.grid.size - 1);
    bool is_mine = column == ivec2(gl_GlobalInvocationID);
    int slice = int(gl_GlobalInvocationID.z);
    Stretch stretch = stretch_of(params.columns, column, FOG.grid.stride, slice);
    bool is_seen = is_mine && stretch.share > 0;
    Beam beam = beam_of(stretch, dither_of(column));

    if (gl_LocalInvocationIndex == 0) {
        deepest_bits = 0;
    }
    barrier();
    vec3 light = vec3(0);
    float height_depth = 0;
    if (is_seen) {
        atomicMax(deepest_bits, floatBitsToUint(max(stretch.to - FOG.grid.start, 1e-30)));
        light =
            params.lighting.ambient + indirect_glow(column, slice, beam.direction) + glow_of_suns(stretch, beam.dither);
        height_depth = max(optical_depth(stretch.sight, stretch.from, stretch.to), 1e-20);
    }
    // Of the whole slice, were it like this stretch. All that follows needs little else of the stretch.
    height_depth /= max(stretch.share, 1e-9);
    float slice_length = 2 * beam.half_length / max(stretch.share, 1e-9);
    barrier();
    if (deepest_bits != 0) {
        float nearest = slice_start(gl_WorkGroupID.z * fog_group_slices);
        light += glow_of_lamps(is_seen, beam, vec2(nearest, FOG.grid.start + uintBitsToFloat(deepest_bits)));
    }

    vec4 volumes = is_seen ? volumes_in(beam, light) * slice_length : vec4(0);
    vec4 all = vec4(FOG.albedo * light + FOG.emission, 1) * height_depth + volumes;
    if (is_mine) {
        ivec2 texel = froxel_texel(FOG.grid.size, column, slice);
        store(params.colors, texel, vec4(storable(all.rgb, 1e30), all.a) * stretch.weight);
        if (params.volume_count > 0) {
            store(params.volume_depths, texel, vec4(volumes.a, 0, 0, 1) * stretch.weight);
        }
    }
}
