#ifndef GLOAM_COMMON_HARMONICS_GLSL
#define GLOAM_COMMON_HARMONICS_GLSL

#include "render/common/math.glsl"
#include "render/common/probes.h"

const Probe dark_probe = Probe(vec4[](vec4(0), vec4(0), vec4(0)));
/// It lies within a surface, and must not be read.
const Probe buried_probe = Probe(vec4[](vec4(0, 0, 0, -1), vec4(0), vec4(0)));

bool is_buried(Probe probe) {
    return probe.channels[0].w < 0;
}

void add_probe(inout Probe sum, Probe probe, float weight) {
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        sum.channels[channel] += probe.channels[channel] * weight;
    }
}

void add_ray(inout Probe sum, vec3 direction, vec3 light) {
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        sum.channels[channel] += vec4(direction, 1) * light[channel];
    }
}

/// Of a white, matte surface.
vec3 diffuse_from(Probe probe, vec3 normal) {
    vec3 light;
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        vec4 terms = probe.channels[channel];
        float moment = length(terms.xyz);
        float cosine = dot(terms.xyz, normal) / max(moment, 1e-30);
        // The third band that an even cone of light with these two would have.
        float third = moment * saturate(2 * moment / max(terms.w, 1e-30) - 1);
        light[channel] = max(terms.w + 2 * moment * cosine + 0.625 * third * (3 * square(cosine) - 1), 0);
    }
    return light;
}

#endif
