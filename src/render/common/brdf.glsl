// The BRDF of glTF 2.0 (appendix B) with KHR_materials_specular. The energy that single scattering
// loses is restored as in Turquin, "Practical multiple scattering compensation for microfacet models".
#ifndef GLOAM_COMMON_BRDF_GLSL
#define GLOAM_COMMON_BRDF_GLSL

#include "render/common/gbuffer.glsl"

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

/// The parts of the BRDF that do not depend on the light.
struct Brdf {
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse; ///< Albedo below the coat.
    vec2 coat;    ///< What the dielectric reflects head on and at grazing angles.
    vec3 head_on;
    vec3 grazing;
    vec2 integrals; ///< Of the lobe, under a white sky: the shares of `head_on` and of `grazing`.
    float alpha_squared;
    float n_dot_v;
};

/// `table` holds the lobe's integrals by the root of n.v and by roughness.
Brdf make_brdf(Surface surface, vec3 to_eye, SampledImage table, bool multiscatter) {
    Brdf brdf;
    brdf.normal = surface.normal;
    brdf.to_eye = to_eye;
    brdf.n_dot_v = clamp(abs(dot(surface.normal, to_eye)), 1e-4, 1);
    brdf.alpha_squared = square(ggx_alpha(surface.roughness));
    brdf.integrals = look_up(table, vec2(sqrt(brdf.n_dot_v), surface.roughness)).xy;
    brdf.diffuse = surface.base_color * (1 - surface.metallic);
    brdf.coat = vec2(largest(surface.reflectance), 1) * surface.specular;

    vec3 head_on = mix(surface.reflectance * surface.specular, surface.base_color, surface.metallic);
    vec3 gain = multiscatter ? 1 + head_on * (1 / (brdf.integrals.x + brdf.integrals.y) - 1) : vec3(1);
    brdf.head_on = head_on * gain;
    brdf.grazing = mix(surface.specular, 1, surface.metallic) * gain;
    return brdf;
}

/// Luminance toward the eye for each lux that arrives from `to_light`.
vec3 reflect_light(Brdf brdf, vec3 to_light) {
    float n_dot_l = saturate(dot(brdf.normal, to_light));
    vec3 between = brdf.to_eye + to_light;
    float length_squared = dot(between, between) + 1e-12;
    float inverse_length = inversesqrt(length_squared);
    // The sine comes from a cross product, as 1 - cos^2 has no digits left in a sharp highlight.
    vec3 across = cross(brdf.normal, between);
    float spread = mix(brdf.alpha_squared, 1, dot(across, across) * square(inverse_length));
    float lobe = brdf.alpha_squared / (square(spread) * smith_divisor(brdf.alpha_squared, brdf.n_dot_v, n_dot_l));

    float weight = schlick_weight(saturate(0.5 * length_squared * inverse_length));
    vec3 diffuse = brdf.diffuse * (1 - mix(brdf.coat.x, brdf.coat.y, weight));
    return (diffuse + mix(brdf.head_on, brdf.grazing, weight) * lobe) * (n_dot_l / pi);
}

/// Luminance toward the eye, from the mean luminances that the two lobes see.
vec3 reflect_surroundings(Brdf brdf, vec3 around_normal, vec3 around_reflection) {
    return brdf.diffuse * (1 - dot(brdf.coat, brdf.integrals)) * around_normal +
           (brdf.head_on * brdf.integrals.x + brdf.grazing * brdf.integrals.y) * around_reflection;
}

#endif
