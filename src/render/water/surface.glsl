// The shape of the surface within a pixel. What is too fine for the pixel becomes roughness, as in Bruneton et al.,
// "Real-time Realistic Ocean Lighting using Seamless Transitions from Geometry to BRDF". Needs `ShadeWaterParams`.
#ifndef GLOAM_WATER_SURFACE_GLSL
#define GLOAM_WATER_SURFACE_GLSL

#include "render/common/view.glsl"
#include "render/water/patterns.glsl"
#include "render/water/volume.glsl"

/// What a pixel covers of a level surface.
struct Spot {
    float width;
    vec2 along; ///< How much longer it is, and which way.
};

struct Facets {
    vec2 slope;
    float variance; ///< Of the slopes that are too fine to see.
    float height;
    float churn; ///< Foam that rings have left.
};

float pixel_width(float z) {
    return params.view.pixel_scale.y * (params.view.is_orthographic != 0 ? 1 : z);
}

Spot spot_of(vec3 ray, vec2 slope, float z) {
    const float least_cosine = 0.03;
    float width = pixel_width(z) * params.footprint;
    return Spot(width, ray.xz * (width / (abs(ray.y - dot(slope, ray.xz)) + least_cosine)));
}

/// How much of a wave shows. `radians` is the square of what it turns through within the pixel.
float legibility(float radians) {
    return saturate(1.25 - 0.3 * radians);
}

/// Returns the variance of what it leaves out.
float add_waves(inout WaveSum sum, WaterRecord water, int first, int count, Spot spot) {
    // Were the waves that run across the line of sight kept to the last, they would show as rays from the eye.
    float least = square(spot.width) + 0.06 * dot(spot.along, spot.along);
    float variance = 0;
    for (int step = 0; step < count; step += 4) {
        uint index = first + safe_index(step, count - 3);
        Wave longest = water.waves.at[index];
        if (longest.variance == 0 || legibility(square(longest.frequency) * least) == 0) {
            return variance + longest.variance;
        }
        [[unroll]] for (uint later = 0; later < 4; ++later) {
            Wave wave = water.waves.at[index + later];
            float weight = legibility(square(wave.frequency) * least + square(dot(wave.number, spot.along)));
            sum = add_wave(sum, wave, weight);
            variance += square(wave.amplitude * wave.frequency) * (0.5 - 0.5 * square(weight));
        }
    }
    return variance;
}

/// A bit for each ring that may show in the workgroup's pixels.
shared uint near_rings[most_rings / 32];

/// All threads must call it.
void find_near_rings() {
    const uint threads = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
    if (gl_LocalInvocationIndex < near_rings.length()) {
        near_rings[gl_LocalInvocationIndex] = 0;
    }
    barrier();
    ivec2 middle = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy + gl_WorkGroupSize.xy / 2);
    vec3 ray = normalize(view_ray(middle));
    for (uint index = gl_LocalInvocationIndex; index < params.ring_count; index += threads) {
        RingRecord ring = params.rings.at[index];
        vec3 offset = ring.center - world_position(middle, 0);
        float radius = ring.front + params.ring_lift;
        if (length(cross(offset, ray)) < radius + gl_WorkGroupSize.x * pixel_width(length(offset) + radius)) {
            atomicOr(near_rings[index / 32], 1U << index % 32);
        }
    }
    barrier();
}

/// Longer waves are faster, so they lead the ring and ever shorter ones trail it.
void add_ring(inout Facets facets, RingRecord ring, vec2 offset, Spot spot) {
    float radius = length(offset);
    float share = radius / ring.front;
    if (share >= 1 || share == 0) {
        return;
    }
    vec2 outward = offset / radius;
    float behind = (ring.front - radius) / ring.spacing;
    float frequency = 2 * pi / ring.spacing * (1 + 0.6 * behind);
    float slope = ring.slope * smoothstep(0, 0.6, behind) * exp(-0.25 * square(behind)) * smoothstep(0.1, 0.5, share);
    float weight = legibility(square(frequency) * (square(spot.width) + square(dot(outward, spot.along))));
    facets.slope += outward * (slope * weight * sin(2 * pi * behind * (1 + 0.3 * behind)));
    facets.variance += square(slope) * (0.5 - 0.5 * square(weight));
    facets.churn = max(facets.churn, ring.foam * (1 - smoothstep(0.3, 1, radius / min(ring.front, 2.5 * ring.size))));
}

Facets facets_at(WaterRecord water, vec3 position, vec3 ray, float z) {
    WaveSum waves = WaveSum(position.xz, 0, vec2(0));
    float variance = add_waves(waves, water, 0, wave_count, spot_of(ray, vec2(0), z));
    Spot spot = spot_of(ray, waves.slope, z);
    WaveSum ripples = WaveSum(waves.place, 0, vec2(0));
    float fine_variance = add_waves(ripples, water, wave_count, ripple_count, spot);
    float gust = gustiness(position.xz + water.pattern_origin, pixel_width(z) / (abs(ray.y) + 1e-4));
    // Waves that are too small to see still come in groups.
    waves.slope += ray.xz * (sqrt(variance) * wave_groups(waves.place + water.pattern_origin, length(spot.along)));
    Facets facets =
        Facets(waves.slope + ripples.slope * gust, variance + fine_variance * square(gust), waves.height, 0);

    for (uint word = 0; word < divide_up(params.ring_count, 32); ++word) {
        for (uint rest = near_rings[safe_index(word, near_rings.length())]; rest != 0;) {
            RingRecord ring = params.rings.at[safe_index(word * 32 + take_bit(rest), params.ring_count)];
            if (abs(ring.center.y - water.level) < 0.05) {
                add_ring(facets, ring, position.xz - ring.center.xz, spot);
            }
        }
    }
    return facets;
}

/// A point where a ray enters or leaves water.
struct Crossing {
    vec3 position;
    vec3 level_normal; ///< At rest. Both normals are on the ray's side.
    vec3 normal;
    float cosine;
    float roughness;
    Facets facets;
};

Crossing crossing_at(WaterRecord water, uint axis, ivec2 pixel, vec3 ray, float z) {
    Crossing crossing;
    crossing.position = world_position(pixel, z);
    crossing.facets = Facets(vec2(0), 0, 0, 0);
    vec3 normal = level_normal_of(water, axis, ray);
    crossing.level_normal = normal;
    if (axis == through_waves) {
        crossing.facets = facets_at(water, crossing.position, ray, z);
        normal = normalize(vec3(-crossing.facets.slope.x, 1, -crossing.facets.slope.y));
#ifdef SUBMERGED
        crossing.level_normal = -crossing.level_normal;
        normal = -normal;
#endif
    }
    // A grazing ray meets mostly the facets that lean toward it, and none that face away.
    float cosine = -dot(normal, ray);
    float deviation = sqrt(crossing.facets.variance / 2);
    float lean = square(deviation) / (max(cosine, 0) + 0.8 * deviation + 1e-9) + max(-cosine, 0);
    crossing.normal = normalize(normal - (ray + normal * cosine) * lean);
    crossing.cosine = clamp(-dot(crossing.normal, ray), 1e-4, 1);
    crossing.roughness = min(sqrt(sqrt(crossing.facets.variance)), 1);
    return crossing;
}

#endif
