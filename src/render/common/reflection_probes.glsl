// Rays through the pictures of reflection probes. Their distances put each reflection in its true place.
#ifndef GLOAM_COMMON_REFLECTION_PROBES_GLSL
#define GLOAM_COMMON_REFLECTION_PROBES_GLSL

#include "render/common/math.glsl"
#include "render/common/records.h"
#include "render/common/reflection_probes.h"

// Faces 0 to 5 look along +x, -x, +y, -y, +z and -z. Their texels run along the next two axes.

vec3 probe_direction(uint face, vec2 place, int resolution) {
    vec3 turned = vec3((face & 1) == 0 ? 1 : -1, place * (2.0 / resolution) - 1);
    return face < 2 ? turned : (face < 4 ? turned.zxy : turned.yzx);
}

/// The place in texels, and then the face.
vec3 probe_place(vec3 direction, int resolution) {
    vec3 size = abs(direction);
    uint axis = size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    vec3 turned = axis == 0 ? direction : (axis == 1 ? direction.yzx : direction.zxy);
    return vec3((turned.yz / max(abs(turned.x), 1e-30) + 1) * (0.5 * resolution), 2 * axis + uint(turned.x < 0));
}

uint probe_texel_index(uint face, ivec2 texel, int resolution) {
    texel = clamp(texel, 0, resolution - 1);
    return (face * resolution + texel.y) * resolution + texel.x;
}

float probe_distance(ReflectionProbeRecord probe, vec3 direction) {
    vec3 place = probe_place(direction, probe.resolution);
    return uintBitsToFloat(probe.texels.at[probe_texel_index(uint(place.z), ivec2(place.xy), probe.resolution)].y);
}

/// The luminance of the surfaces there, and the sky's share.
vec4 probe_light(ReflectionProbeRecord probe, vec3 direction) {
    vec3 place = probe_place(direction, probe.resolution) - vec3(0.5, 0.5, 0);
    vec4 sum = vec4(0);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        vec2 texel = floor(place.xy) + vec2(corner & 1, corner >> 1);
        vec2 shares = 1 - abs(place.xy - texel);
        uvec2 bits = probe.texels.at[probe_texel_index(uint(place.z), ivec2(texel), probe.resolution)];
        sum += vec4(unpack_light(bits.x), uintBitsToFloat(bits.y) >= endless_range) * (shares.x * shares.y);
    }
    return sum;
}

/// 1 within its box, and fading just beyond, so that a box that is fitted to a room serves its walls.
float probe_weight(ReflectionProbeRecord probe, vec3 position) {
    const float faded_share = 0.1;
    return saturate(1 + (1 - largest(abs(probe.to_box * (position - probe.position)))) / faded_share);
}

/// Of the point `way / scale` from the probe.
bool is_hidden(ReflectionProbeRecord probe, vec3 way, float scale) {
    return length(way) > probe_distance(probe, way) * scale;
}

/// Finds the way from the probe to where a ray ends. False if the ray went behind something and was lost.
bool trace_probe(ReflectionProbeRecord probe, vec3 start, vec3 direction, out vec3 way) {
    const int steps = 16;
    const int refinements = 8;
    // The ray is at `mix(from, to, share) / (1 - share)`, so even steps turn about evenly as the probe sees them.
    vec3 from = start - probe.position;
    vec3 to = direction * max(length(from), 1e-9);
    way = direction;
    bool was_behind = false;
    bool is_lost = false;
    for (int step = 1; step <= steps; ++step) {
        float behind = min(float(step) / steps, 1 - 1e-6);
        bool is_behind = is_hidden(probe, mix(from, to, behind), 1 - behind);
        if (is_behind && !was_behind) {
            float ahead = (step - 1.0) / steps;
            for (int refinement = 0; refinement < refinements; ++refinement) {
                float middle = (ahead + behind) / 2;
                bool is_past = is_hidden(probe, mix(from, to, middle), 1 - middle);
                ahead = is_past ? ahead : middle;
                behind = is_past ? middle : behind;
            }
            // At an outline the ray is far behind what has just come between.
            if (length(mix(from, to, ahead)) < 1.1 * probe_distance(probe, mix(from, to, behind)) * (1 - ahead)) {
                way = mix(from, to, behind);
                return true;
            }
            is_lost = true;
        }
        was_behind = is_behind;
    }
    return !is_lost;
}

struct ProbedLight {
    vec3 surfaces;
    float sky;    ///< Its share.
    float weight; ///< Both are multiplied by this.
};

/// With `guesses`, a ray that is lost takes what the probe sees in its direction.
ProbedLight trace_probes(ReflectionProbeList probes, vec3 start, vec3 direction, bool guesses) {
    vec4 sum = vec4(0);
    float rest = 1;
    for (uint index = 0; index < probes.count && rest > 0; ++index) {
        ReflectionProbeRecord probe = probes.records.at[safe_index(index, probes.count)];
        float weight = rest * probe_weight(probe, start);
        vec3 way;
        if (weight > 0 && (trace_probe(probe, start, direction, way) || guesses)) {
            sum += probe_light(probe, way) * weight;
            rest -= weight;
        }
    }
    return ProbedLight(sum.rgb, sum.a, 1 - rest);
}

float weight_of_probes(ReflectionProbeList probes, vec3 position) {
    float rest = 1;
    for (uint index = 0; index < probes.count; ++index) {
        rest *= 1 - probe_weight(probes.records.at[safe_index(index, probes.count)], position);
    }
    return 1 - rest;
}

#endif
