// The BRDF of glTF 2.0 (appendix B) with its extensions for specular, anisotropy, sheen and clear coat,
// and wrapped diffuse light for subsurface scattering. The energy that single scattering loses is
// restored as in Turquin, "Practical multiple scattering compensation for microfacet models".
#ifndef GLOAM_COMMON_BRDF_GLSL
#define GLOAM_COMMON_BRDF_GLSL

#include "render/common/images.glsl"
#include "render/common/microfacets.glsl"
#include "render/common/surface.glsl"

/// The parts of the BRDF that do not depend on the light.
struct Brdf {
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse;    ///< Albedo below the dielectric's surface.
    vec2 dielectric; ///< What that surface keeps from it, head on and at grazing angles.
    float dielectric_albedo;
    vec3 head_on;
    vec3 grazing;
    vec2 integrals; ///< Of the lobe, under a white sky: the shares of `head_on` and of `grazing`.
    float alpha_squared;
    float n_dot_v;

    Layers layers;
    float sheen_albedo; ///< Of a white sheen; above 1 its lobe must be scaled down.
    float below_sheen;  ///< The share of light that the sheen lets pass.
    float coat_fresnel; ///< The share that the clear coat reflects.
};

/// `table` holds the lobes' integrals by the root of n.v and by roughness.
Brdf make_brdf(Surface surface, vec3 to_eye, SampledImage table, bool multiscatter) {
    Brdf brdf;
    brdf.normal = surface.normal;
    brdf.to_eye = to_eye;
    brdf.n_dot_v = clamp(abs(dot(surface.normal, to_eye)), 1e-4, 1);
    brdf.alpha_squared = square(ggx_alpha(surface.roughness));
    brdf.integrals = look_up(table, vec2(sqrt(brdf.n_dot_v), surface.roughness)).xy;
    brdf.diffuse = surface.base_color * (1 - surface.metallic);
    brdf.dielectric = vec2(largest(surface.reflectance), 1) * surface.specular;
    brdf.dielectric_albedo = dot(brdf.dielectric, brdf.integrals);
    if (multiscatter) {
        // glTF's own mix gains energy toward grazing views.
        brdf.dielectric = vec2(brdf.dielectric_albedo);
    }

    vec3 head_on = mix(surface.reflectance * surface.specular, surface.base_color, surface.metallic);
    vec3 gain = multiscatter ? 1 + head_on * (1 / (brdf.integrals.x + brdf.integrals.y) - 1) : vec3(1);
    brdf.head_on = head_on * gain;
    brdf.grazing = mix(surface.specular, 1, surface.metallic) * gain;

    brdf.layers = surface.layers;
    brdf.sheen_albedo = 0;
    brdf.below_sheen = 1;
    brdf.coat_fresnel = 0;
#ifdef LAYERED
    Layers layers = surface.layers;
    brdf.sheen_albedo = look_up(table, vec2(sqrt(brdf.n_dot_v), layers.sheen_roughness)).z;
    brdf.below_sheen = 1 - largest(layers.sheen_color) * min(brdf.sheen_albedo, 1);
    float coat_cosine = saturate(abs(dot(layers.clearcoat_normal, to_eye)));
    brdf.coat_fresnel = layers.clearcoat * mix(0.04, 1, schlick_weight(coat_cosine));
#endif
    return brdf;
}

/// The share of even light that passes the layers and the dielectric's surface, to be diffused or transmitted.
float share_below_surface(Brdf brdf) {
    return (1 - brdf.dielectric_albedo) * brdf.below_sheen * (1 - brdf.coat_fresnel);
}

/// Whether light from this side of the surface can leave toward the eye.
bool can_reflect(Brdf brdf, vec3 to_light) {
#ifdef LAYERED
    return true;
#else
    return dot(brdf.normal, to_light) > 0;
#endif
}

float specular_lobe(Brdf brdf, vec3 halfway, vec3 to_light, float n_dot_l) {
#ifdef LAYERED
    if (brdf.layers.anisotropy > 0) {
        mat2x3 axes = mat2x3(brdf.layers.tangent, cross(brdf.normal, brdf.layers.tangent));
        float alpha = sqrt(brdf.alpha_squared);
        return stretched_ggx_lobe(vec2(mix(alpha, 1, square(brdf.layers.anisotropy)), alpha),
                                  vec3(halfway * axes, dot(halfway, brdf.normal)),
                                  vec3(brdf.to_eye * axes, brdf.n_dot_v), vec3(to_light * axes, n_dot_l));
    }
#endif
    return ggx_lobe(brdf.alpha_squared, brdf.normal, halfway, brdf.n_dot_v, n_dot_l);
}

/// What takes the place of the cosine and the shadow in the diffuse term. It sums to the same over a sphere.
vec3 scattered_cosine(Layers layers, float cosine, vec2 visibility) {
    const float wrap = 0.5;
    float wrapped = square(saturate((cosine + wrap) / (1 + wrap))) * 1.5 / (1 + wrap);
    vec3 front = mix(vec3(saturate(cosine) * visibility.x), vec3(wrapped * visibility.y), layers.scatter);
    return mix(front, vec3(saturate(-cosine) * visibility.y), layers.through);
}

/// Luminance toward the eye for each lux that arrives from `to_light`. For `visibility` see sun_shadow.glsl.
vec3 reflect_light(Brdf brdf, vec3 to_light, vec2 visibility) {
    float cosine = dot(brdf.normal, to_light);
    float n_dot_l = saturate(cosine);
    vec3 between = brdf.to_eye + to_light;
    float length_squared = dot(between, between) + 1e-12;
    float weight = schlick_weight(saturate(sqrt(length_squared) / 2));
    float passing = 1 - mix(brdf.dielectric.x, brdf.dielectric.y, weight);
#ifndef LAYERED
    // Scalars first, as this runs for each of many lights.
    float lit = n_dot_l * visibility.x / pi;
    float shine = lit * ggx_lobe(brdf.alpha_squared, brdf.normal, between, brdf.n_dot_v, n_dot_l);
    return brdf.diffuse * (lit * passing) + brdf.head_on * (shine - shine * weight) + brdf.grazing * (shine * weight);
#else
    vec3 halfway = between * inversesqrt(length_squared);
    vec3 specular = mix(brdf.head_on, brdf.grazing, weight) * specular_lobe(brdf, halfway, to_light, n_dot_l);
    vec3 diffuse = brdf.diffuse * passing;
    Layers layers = brdf.layers;
    // Light from behind has met the surface elsewhere, not at the angle of `halfway`.
    diffuse = mix(brdf.diffuse * (1 - brdf.dielectric.x), diffuse, saturate(1 + 8 * cosine));
    vec3 sum = (diffuse * scattered_cosine(layers, cosine, visibility) + specular * (n_dot_l * visibility.x)) / pi;
    if (largest(layers.sheen_color) > 0) {
        float lobe = sheen_lobe(layers.sheen_roughness, dot(brdf.normal, halfway), brdf.n_dot_v, n_dot_l);
        sum = sum * brdf.below_sheen + layers.sheen_color * (lobe * n_dot_l * visibility.x / max(brdf.sheen_albedo, 1));
    }
    if (layers.clearcoat > 0) {
        vec3 normal = layers.clearcoat_normal;
        float c_dot_l = saturate(dot(normal, to_light));
        float lobe = ggx_lobe(square(ggx_alpha(layers.clearcoat_roughness)), normal, halfway,
                              max(abs(dot(normal, brdf.to_eye)), 1e-4), c_dot_l);
        sum = mix(sum, vec3(lobe * c_dot_l * visibility.x / pi), brdf.coat_fresnel);
    }
    return sum;
#endif
}

#endif
