// Sums the point and spot lights for a workgroup's block of froxels, in their order.
#ifndef GLOAM_FOG_AIR_LAMPS_GLSL
#define GLOAM_FOG_AIR_LAMPS_GLSL

#include "render/common/scan.glsl"
#include "render/fog/lamp_glow.glsl"

#define CLUSTERS params.lighting.clusters

struct NearLamp {
    vec3 position;
    float inverse_range_squared;
    vec3 intensity;
    uint shaped; ///< The index plus one of a light with a cone or a shadow, or 0.
};

shared NearLamp near_lamps[scan_size];
shared uint near_count;

/// The lights of `word` that any of a run of slabs has.
uint mask_of_slabs(uint first, uint last, uint word) {
    uint mask = 0;
    for (uint slab = first; slab <= last; ++slab) {
        mask |= CLUSTERS.masks.at[slab * CLUSTERS.grid.words + word];
    }
    return mask;
}

uint lights_of_block(uint word, vec2 depths) {
    uvec2 tiles = CLUSTERS.grid.tiles;
    uint width = fog_group_side * FOG.grid.stride;
    uvec2 first = gl_WorkGroupID.xy * width;
    uvec2 last = min(first + width, uvec2(params.view.size)) - 1;
    uint slices = tiles.x + tiles.y;
    uint rest =
        mask_of_slabs(first.x / tile_side, last.x / tile_side, word) &
        mask_of_slabs(tiles.x + first.y / tile_side, tiles.x + last.y / tile_side, word) &
        mask_of_slabs(slices + slice_at(CLUSTERS.grid, depths.x), slices + slice_at(CLUSTERS.grid, depths.y), word);

    vec3 low = min(eye_position(vec2(first), depths.x), eye_position(vec2(first), depths.y));
    vec3 high = max(eye_position(vec2(last + 1), depths.x), eye_position(vec2(last + 1), depths.y));
    uint mask = rest;
    while (rest != 0) {
        uint bit = take_bit(rest);
        vec4 sphere = CLUSTERS.spheres.at[word * 32 + bit];
        mask ^= uint(distance(sphere.xyz, clamp(sphere.xyz, low, high)) >= sphere.w) << bit;
    }
    return mask;
}

vec3 glow_of_near_lamps(Beam beam, uint count) {
    vec3 sum = vec3(0);
    for (uint index = 0; index < count; ++index) {
        NearLamp lamp = near_lamps[index];
        vec3 offset = lamp.position - beam.middle;
        float nearest = dot(offset, beam.direction);
        float gap_squared = max(dot(offset, offset) - square(nearest), 0);
        if ((gap_squared + square(max(abs(nearest) - beam.half_length, 0))) * lamp.inverse_range_squared < 1) {
            vec2 ends = vec2(-beam.half_length, beam.half_length) - nearest;
            sum += lamp.intensity * (lamp.shaped != 0 ? shaped_glow(beam, max(lamp.shaped, 1) - 1, nearest)
                                                      : mean_glow(beam, ends, gap_squared, lamp.inverse_range_squared));
        }
    }
    return sum;
}

/// All threads must call it. `depths` hold all their beams.
vec3 glow_of_lamps(bool is_seen, Beam beam, vec2 depths) {
    vec3 sum = vec3(0);
    for (uint word = gl_LocalInvocationIndex, done = 0; done < CLUSTERS.grid.words; done += scan_size) {
        uint mask = done + word < CLUSTERS.grid.words ? lights_of_block(done + word, depths) : 0;
        uint place = sum_before(bitCount(mask));
        if (is_last_thread()) {
            near_count = place + bitCount(mask);
        }
        barrier();
        for (int left = int(near_count); left > 0; left -= int(scan_size), place -= scan_size) {
            while (mask != 0 && place < scan_size) {
                uint index = (done + word) * 32 + take_bit(mask);
                PlacedLight light = CLUSTERS.lights.at[index];
                near_lamps[place++] = NearLamp(light.position, light.inverse_range_squared, light.intensity,
                                               light.cone_scale > 0 || lamp_of(index) != 0 ? index + 1 : 0);
            }
            barrier();
            sum += glow_of_near_lamps(beam, is_seen ? min(left, scan_size) : 0);
            barrier();
        }
    }
    return sum;
}

#endif
