// Sums of materials, in fixed point.
#ifndef GLOAM_VOXELS_PAINT_GLSL
#define GLOAM_VOXELS_PAINT_GLSL

#include "render/common/math.glsl"
#include "render/voxels/params.h"

const float steps_per_cell = 64;
const float steps_per_fraction = 1023;
const float steps_per_luminance = 65536;

/// `share` is an area in cells.
void add_paint(WRITES(FacePaint) paints, uint face, float share, vec3 albedo, vec3 normal, vec3 emission) {
    float weight = ceil(share * steps_per_cell);
    atomicAdd(paints.at[face].weight, uint(weight));
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        atomicAdd(paints.at[face].albedo[channel], uint(round(albedo[channel] * steps_per_fraction) * weight));
        atomicAdd(paints.at[face].normal[channel], uint(int(round(normal[channel] * steps_per_fraction) * weight)));
        if (emission[channel] > 0) {
            uvec2 halves = unpackUint2x32(uint64_t(min(emission[channel], 1e10) * steps_per_luminance * weight));
            uint before = atomicAdd(paints.at[face].emission[2 * channel], halves.x);
            atomicAdd(paints.at[face].emission[2 * channel + 1], halves.y + uint(before + halves.x < before));
        }
    }
}

/// `outward` is the face's own direction.
void finish_paint(FacePaint paint, vec3 outward, inout Face face) {
    // Light in a closed white room must not grow for ever.
    const float most_albedo = 0.98;
    vec3 albedo;
    vec3 normal;
    vec3 emission;
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        albedo[channel] = paint.albedo[channel] / steps_per_fraction;
        normal[channel] = int(paint.normal[channel]) / steps_per_fraction;
        emission[channel] =
            (paint.emission[2 * channel] + paint.emission[2 * channel + 1] * exp2(32)) / steps_per_luminance;
    }
    float weight = max(paint.weight, 1);
    face.albedo = pack_light(min(albedo / weight, most_albedo));
    face.emission = pack_light(emission / weight);
    // Surfaces that face all ways, such as leaves, have no normal to speak of.
    normal /= weight;
    face.normal = pack_direction(normalize_or(normal + outward * saturate(0.7 - length(normal)), outward));
}

#endif
