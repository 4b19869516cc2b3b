// A pixel that is smooth enough for a traced reflection. Needs `params.view` and `params.gbuffer`.
#ifndef GLOAM_GI_MIRROR_GLSL
#define GLOAM_GI_MIRROR_GLSL

#include "render/common/gbuffer.glsl"
#include "render/common/view.glsl"

/// Between these roughnesses, traced reflections give way to the gathered light.
const vec2 mirror_roughnesses = vec2(0.3, 0.5);

/// Its clear coat, if it has one; otherwise the surface itself.
struct Mirror {
    Surface surface;
    bool is_coat;
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    float roughness;
    float depth;
};

bool find_mirror(ivec2 pixel, out Mirror mirror) {
    if (any(greaterThanEqual(uvec2(pixel), uvec2(params.view.size)))) {
        return false;
    }
    mirror.depth = load(params.gbuffer.depth, pixel).x;
    if (mirror.depth == 0) {
        return false;
    }
    Surface surface = load_surface(params.gbuffer, pixel);
    mirror.surface = surface;
    mirror.is_coat = surface.layers.clearcoat > 0;
    mirror.position = world_position(pixel, linear_depth(mirror.depth));
    mirror.to_eye = -normalize(view_ray(pixel));
    mirror.normal = mirror.is_coat ? surface.layers.clearcoat_normal : surface.normal;
    mirror.normal = normalize(mirror.normal + mirror.to_eye * max(0.02 - dot(mirror.normal, mirror.to_eye), 0));
    // One ray cannot stand for a stretched lobe.
    mirror.roughness =
        mirror.is_coat ? surface.layers.clearcoat_roughness : max(surface.roughness, surface.layers.anisotropy);
    return mirror.roughness < mirror_roughnesses.y && (mirror.is_coat || surface.specular + surface.metallic > 0);
}

#endif
