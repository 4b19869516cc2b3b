// The terms that the BRDF's lobes are made of.
#ifndef GLOAM_COMMON_MICROFACETS_GLSL
#define GLOAM_COMMON_MICROFACETS_GLSL

#include "render/common/math.glsl"

/// A smoother surface's highlight would fall between pixels.
const float min_roughness = 0.045;

float ggx_alpha(float roughness) {
    return square(max(roughness, min_roughness));
}

/// 4 (n.l) (n.v), over height-correlated Smith masking.
float smith_divisor(float alpha_squared, float n_dot_v, float n_dot_l) {
    return 2 * sqrt(mix(square(n_dot_v), 1, alpha_squared)) * n_dot_l +
           2 * n_dot_v * sqrt(mix(square(n_dot_l), 1, alpha_squared));
}

float schlick_weight(float cosine) {
    float rest = 1 - cosine;
    return square(square(rest)) * rest;
}

/// Point `index` of `count`, spread evenly over GGX's microfacet normals around +Z.
vec3 ggx_normal(float alpha, uint index, uint count) {
    float share = (index + 0.5) / count;
    float angle = 2 * pi * float(bitfieldReverse(index)) * exp2(-32);
    float tangent = alpha * sqrt(share / (1 - share));
    return normalize(vec3(tangent * vec2(cos(angle), sin(angle)), 1));
}

/// GGX without Fresnel, times pi. `halfway` may have any length.
float ggx_lobe(float alpha_squared, vec3 normal, vec3 halfway, float n_dot_v, float n_dot_l) {
    // The sine comes from a cross product, as 1 - cos^2 has no digits left in a sharp highlight.
    vec3 across = cross(normal, halfway);
    float length_squared = dot(halfway, halfway) + 1e-8;
    float spread = mix(dot(across, across), length_squared, alpha_squared);
    return alpha_squared * square(length_squared) / (square(spread) * smith_divisor(alpha_squared, n_dot_v, n_dot_l));
}

/// The same with an alpha for each of x and y. The normal is z.
float stretched_ggx_lobe(vec2 alphas, vec3 halfway, vec3 to_eye, vec3 to_light) {
    vec3 slope = halfway / vec3(alphas, 1);
    float masking = to_light.z * length(to_eye * vec3(alphas, 1)) + to_eye.z * length(to_light * vec3(alphas, 1));
    return 1 / (alphas.x * alphas.y * square(dot(slope, slope)) * 2 * max(masking, 1e-6));
}

/// The distribution of Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF", with the masking of
/// Neubelt and Pettineo, "Crafting a Next-Gen Material Pipeline for The Order: 1886".
float sheen_lobe(float roughness, float n_dot_h, float n_dot_v, float n_dot_l) {
    const float min_sheen_roughness = 0.15; // a narrower rim escapes the table of its albedo
    float power = 1 / square(max(roughness, min_sheen_roughness));
    float distribution = (2 + power) * pow(max(1 - square(n_dot_h), 1e-6), power / 2) / (2 * pi);
    return distribution / (4 * (n_dot_l + n_dot_v - n_dot_l * n_dot_v));
}

#endif
