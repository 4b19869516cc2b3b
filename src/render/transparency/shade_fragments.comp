#version 460
// Forward-shades each fragment, with the opaque surfaces' BRDF, lights and shadows.

#include "render/transparency/params.h"
PARAMS(ShadeFragmentsParams);

#define TEXTURED
#define LAYERED
#define LAMP_SHADOWS
#define SOFT_SHADOWS
#include "render/common/air.glsl"
#include "render/common/cluster_lights.glsl"
#include "render/common/fog.glsl"
#include "render/common/gbuffer.glsl"
#include "render/common/material.glsl"
#include "render/common/queue.glsl"

layout(local_size_x = fragments_per_group) in;

// What users' materials can read of the opaque scene.
#define HAS_BACKDROP
ivec2 shaded_pixel;

float offered_scene_depth() {
    return min(linear_depth(load(params.opaque_depth, shaded_pixel).x), 1e30);
}

vec3 offered_scene_color(vec2 offset) {
    vec2 at = (vec2(shaded_pixel) + 0.5 + offset * params.view.size.y) / vec2(params.view.size);
    return textureLod(BILINEAR(params.backdrop[0]), at, 0).rgb / params.pre_exposure.at[0];
}

float coverage(Point point, float alpha) {
#ifdef HAS_COVERAGE
    alpha *= saturate(run_coverage(point.triangle.instance, point.footprint));
#endif
    if ((point.material.flags & material_masks) != 0) {
        return step(point.material.alpha_cutoff, alpha);
    }
    return (point.material.flags & material_blends) != 0 ? alpha : 1;
}

/// The exposed opaque picture where a refracted ray leaves the body, blurred by the surface's roughness.
vec3 refracted_backdrop(Fragment fragment, ivec2 pixel, vec3 exit, float roughness, float ior) {
    vec2 size = vec2(params.view.size);
    vec4 clip = params.view.to_clip * vec4(exit, 1);
    vec2 at = saturate(clip.xy / clip.w * 0.5 + 0.5);
    // What stands in front cannot be seen through it.
    if (!(clip.w > 0) || load(params.opaque_depth, min(ivec2(at * size), params.view.size - 1)).x > fragment.depth) {
        at = (vec2(pixel) + 0.5) / size;
    }
    // Microfacets turn a ray by about alpha (1 - 1 / ior) at each side. What lies behind is taken to be near.
    const float blur_per_radian = 0.5; // in heights of the picture
    float blur = 1 + size.y * blur_per_radian * square(roughness) * (1 - 1 / ior);
    float place = min(log2(blur), backdrop_levels - 1);
    uint sharper = min(uint(place), backdrop_levels - 2);
    return mix(sample_softly(params.backdrop[sharper], at, sharper == 0 ? 0 : 0.5).rgb,
               sample_softly(params.backdrop[sharper + 1], at, 0.5).rgb, place - sharper);
}

ShadedFragment shade(Fragment fragment) {
    ivec2 pixel = ivec2(fragment.pixel & 0xFFFF, fragment.pixel >> 16);
    Point point = locate(fragment.id, pixel);
    shaded_pixel = pixel;
    MaterialSurface own = run_material(point);
    float covered = coverage(point, own.alpha);
    if (covered == 0) {
        return ShadedFragment(vec3(0), ~0U);
    }
    MaterialFactors material = point.material;
    Surface surface = surface_of(point, own);
    Receiver receiver = receiver_of(surface, pixel, linear_depth(fragment.depth), false);
    Brdf brdf = brdf_of(surface, -normalize(view_ray(pixel)));

    float transmission = own.transmission;
    float thickness = own.thickness;
    vec3 transmitted = brdf.diffuse * transmission * share_below_surface(brdf) * exp(-material.absorption * thickness);
    brdf.diffuse *= 1 - transmission;

    vec3 ambient_albedo = surface.base_color * (1 - transmission * (1 - surface.metallic));
    vec3 added = indirect_lighting(brdf, surface, receiver, ambient_albedo) + sun_lighting(brdf, receiver);
    add_cluster_lights(added, brdf, receiver);
    // What shows through it has the air and fog in front of it already.
    Veil veil = veil_before(params.lighting.air, receiver.ray, receiver.z * length(view_ray(pixel)));
    added = added * veil.transmittance + veil.light * saturate(1 - transmitted);
    Haze haze = fog_before(pixel, receiver.z);
    added = (added * haze.passed + haze.added * (1 - transmitted)) * params.pre_exposure.at[0];
    if ((material.flags & material_refracts) != 0) {
        vec3 exit = receiver.position + refract(-brdf.to_eye, surface.normal, 1 / material.ior) * thickness;
        added += transmitted * refracted_backdrop(fragment, pixel, exit, surface.roughness, material.ior);
        transmitted = vec3(0);
    }
    return ShadedFragment(storable(added * covered, params.brightest),
                          pack_color(mix(vec3(1), transmitted, covered), wide_color_bits));
}

void main() {
    uint index = group_index() * fragments_per_group + gl_LocalInvocationIndex;
    if (index >= min(params.queue.at[0].count, params.capacity)) {
        return;
    }
    Fragment fragment = params.fragments.at[index];
    if (is_in(params.instances, candidate_of(fragment.id).instance)) {
        params.shaded.at[index] = shade(fragment);
    }
}
