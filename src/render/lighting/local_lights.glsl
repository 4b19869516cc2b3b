// Sums the point and spot lights, in their order. With EVERY_LIGHT it ignores the clusters.
// Needs `params.view` and `params.lighting.clusters`.
#ifndef GLOAM_LIGHTING_LOCAL_LIGHTS_GLSL
#define GLOAM_LIGHTING_LOCAL_LIGHTS_GLSL

#include "render/common/lights.glsl"
#include "render/common/scan.glsl"
#include "render/common/view.glsl"

#ifdef EVERY_LIGHT

void add_local_lights(inout vec3 sum, bool is_surface, Brdf brdf, Receiver receiver) {
    float backlight = largest(sum);
    uint count = params.lighting.clusters.grid.light_count;
    for (uint index = 0; is_surface && index < count; ++index) {
        uint light = safe_index(index, count);
        add_light(sum, backlight, params.lighting.clusters.lights.at[light], lamp_of(light), brdf, receiver);
    }
}

#else

const uint batch_size = 128;

shared uint nearest_bits;
shared uint farthest_bits;
shared uint used_slices[slice_count / 32];
shared uint found_count;
shared PlacedLight batch[batch_size];
#ifdef LAMP_SHADOWS
shared uint batch_lamps[batch_size];
#endif

void measure_tile(bool is_surface, float z) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < used_slices.length()) {
        used_slices[thread] = 0;
    }
    if (thread == 0) {
        nearest_bits = ~0U;
        farthest_bits = 0;
    }
    barrier();
    if (is_surface) {
        atomicMin(nearest_bits, floatBitsToUint(max(z, 0)));
        atomicMax(farthest_bits, floatBitsToUint(max(z, 0)));
        uint slice = slice_at(params.lighting.clusters.grid, z);
        atomicOr(used_slices[slice / 32], 1U << (slice % 32));
    }
}

/// The lights of `word` that are in one of the tile's clusters and touch the box around its pixels.
uint lights_of_tile(uint word) {
    uint in_tile = tile_mask(params.lighting.clusters, gl_WorkGroupID.xy, word);
    if (in_tile == 0) {
        return 0;
    }
    uint in_slices = 0;
    for (uint part = 0; part < used_slices.length(); ++part) {
        for (uint slices = used_slices[part]; slices != 0;) {
            in_slices |= slice_mask(params.lighting.clusters, part * 32 + take_bit(slices), word);
        }
    }

    vec2 first = vec2(gl_WorkGroupID.xy * tile_side);
    vec2 depths = uintBitsToFloat(uvec2(nearest_bits, farthest_bits));
    vec3 low = min(eye_position(first, depths.x), eye_position(first, depths.y));
    vec3 high = max(eye_position(first + tile_side, depths.x), eye_position(first + tile_side, depths.y));
    uint touching = 0;
    for (uint rest = in_tile & in_slices; rest != 0;) {
        uint bit = take_bit(rest);
        vec4 sphere = params.lighting.clusters.spheres.at[word * 32 + bit];
        vec3 gap = sphere.xyz - clamp(sphere.xyz, low, high);
        touching |= dot(gap, gap) < square(sphere.w) ? 1U << bit : 0;
    }
    return touching;
}

/// Each thread finds the lights of one word. They then take turns in shared memory, a batch at a time.
void add_lights_of_words(inout vec3 sum, float backlight, uint first_word, bool is_surface, Brdf brdf,
                         Receiver receiver) {
    uint word = first_word + gl_LocalInvocationIndex;
    uint found = word < params.lighting.clusters.grid.words ? lights_of_tile(word) : 0;
    uint slot = sum_before(bitCount(found));
    if (is_last_thread()) {
        found_count = slot + bitCount(found);
    }
    for (uint first = 0;; first += batch_size) {
        for (; found != 0 && slot < first + batch_size; ++slot) {
            uint light = word * 32 + take_bit(found);
            batch[slot - first] = params.lighting.clusters.lights.at[light];
#ifdef LAMP_SHADOWS
            batch_lamps[slot - first] = lamp_of(light);
#endif
        }
        barrier();
        uint left = found_count - first;
        uint count = is_surface ? min(left, batch_size) : 0;
        for (uint index = 0; index < count; ++index) {
#ifdef LAMP_SHADOWS
            add_light(sum, backlight, batch[index], batch_lamps[index], brdf, receiver);
#else
            add_light(sum, backlight, batch[index], 0, brdf, receiver);
#endif
        }
        if (left <= batch_size) {
            return;
        }
        barrier();
    }
}

/// All threads of the tile must call it.
void add_local_lights(inout vec3 sum, bool is_surface, Brdf brdf, Receiver receiver) {
    float backlight = largest(sum);
    if (params.lighting.clusters.grid.words > 0) {
        measure_tile(is_surface, receiver.z);
    }
    for (uint first_word = 0; first_word < params.lighting.clusters.grid.words; first_word += scan_size) {
        barrier();
        add_lights_of_words(sum, backlight, first_word, is_surface, brdf, receiver);
    }
}

#endif
#endif
