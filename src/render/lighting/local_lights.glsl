// Sums the point and spot lights, in their order. With EVERY_LIGHT it ignores the clusters.
// Needs `params.view` and `params.clusters`.
#ifndef GLOAM_LIGHTING_LOCAL_LIGHTS_GLSL
#define GLOAM_LIGHTING_LOCAL_LIGHTS_GLSL

#include "render/common/brdf.glsl"
#include "render/common/clusters.glsl"
#include "render/common/view.glsl"

void add_light(inout vec3 sum, uint index, Brdf brdf, vec3 position) {
    PlacedLight light = params.clusters.lights.at[safe_index(index, params.clusters.grid.light_count)];
    vec3 offset = light.position - position;
    float distance_squared = max(dot(offset, offset), 1e-12);
    float window = 1 - square(distance_squared * light.inverse_range_squared);
    if (window > 0 && dot(offset, brdf.normal) > 0) {
        float inverse_distance = inversesqrt(distance_squared);
        vec3 to_light = offset * inverse_distance;
        float cone = saturate(light.cone_offset - dot(light.direction, to_light) * light.cone_scale);
        sum += reflect_light(brdf, to_light) * light.intensity * square(window * cone * inverse_distance);
    }
}

#ifdef EVERY_LIGHT

vec3 local_lighting(bool is_surface, Brdf brdf, vec3 position, float z) {
    vec3 sum = vec3(0);
    for (uint index = 0; is_surface && index < params.clusters.grid.light_count; ++index) {
        add_light(sum, index, brdf, position);
    }
    return sum;
}

#else

const uint tile_threads = tile_side * tile_side;

shared uint nearest_bits;
shared uint farthest_bits;
shared uint used_slices[slice_count / 32];
shared uint tile_words[tile_threads];
shared uint used_words[tile_threads / 32];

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
        uint slice = slice_at(params.clusters.grid, z);
        atomicOr(used_slices[slice / 32], 1U << (slice % 32));
    }
}

/// The lights of `word` that are in one of the tile's clusters and touch the box around its pixels.
uint lights_of_tile(uint word) {
    uint in_tile = tile_mask(params.clusters, gl_WorkGroupID.xy, word);
    if (in_tile == 0) {
        return 0;
    }
    uint in_slices = 0;
    for (uint part = 0; part < used_slices.length(); ++part) {
        for (uint slices = used_slices[part]; slices != 0;) {
            in_slices |= slice_mask(params.clusters, part * 32 + take_bit(slices), word);
        }
    }

    vec2 first = vec2(gl_WorkGroupID.xy * tile_side);
    vec2 depths = uintBitsToFloat(uvec2(nearest_bits, farthest_bits));
    vec3 low = min(eye_position(first, depths.x), eye_position(first, depths.y));
    vec3 high = max(eye_position(first + tile_side, depths.x), eye_position(first + tile_side, depths.y));
    uint touching = 0;
    for (uint rest = in_tile & in_slices; rest != 0;) {
        uint bit = take_bit(rest);
        vec4 sphere = params.clusters.spheres.at[word * 32 + bit];
        vec3 gap = sphere.xyz - clamp(sphere.xyz, low, high);
        touching |= dot(gap, gap) < square(sphere.w) ? 1U << bit : 0;
    }
    return touching;
}

/// All threads of the tile must call it.
vec3 local_lighting(bool is_surface, Brdf brdf, vec3 position, float z) {
    uint thread = gl_LocalInvocationIndex;
    uint words = params.clusters.grid.words;
    vec3 sum = vec3(0);
    if (words == 0) {
        return sum;
    }
    measure_tile(is_surface, z);
    for (uint first_word = 0; first_word < words; first_word += tile_threads) {
        if (first_word > 0) {
            barrier();
        }
        if (thread < used_words.length()) {
            used_words[thread] = 0;
        }
        barrier();
        uint lights = first_word + thread < words ? lights_of_tile(first_word + thread) : 0;
        if (lights != 0) {
            tile_words[thread] = lights;
            atomicOr(used_words[thread / 32], 1U << (thread % 32));
        }
        barrier();
        for (uint part = 0; is_surface && part < used_words.length(); ++part) {
            for (uint used = used_words[part]; used != 0;) {
                uint word = part * 32 + take_bit(used);
                for (uint rest = tile_words[word]; rest != 0;) {
                    add_light(sum, (first_word + word) * 32 + take_bit(rest), brdf, position);
                }
            }
        }
    }
    return sum;
}

#endif
#endif
