// A pixel that is smooth enough for a traced reflection. Needs `ReflectParams`.
#ifndef GLOAM_GI_MIRROR_GLSL
#define GLOAM_GI_MIRROR_GLSL

#include "render/common/gbuffer.glsl"
#include "render/common/lights.glsl"
#include "render/common/view.glsl"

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

/// How much of its reflection is traced.
float traced_share(Mirror mirror) {
    return (1 - smoothstep(params.roughnesses.x, params.roughnesses.y, mirror.roughness)) *
           (params.is_everywhere != 0 ? 1 : weight_of_probes(params.lighting.reflection_probes, mirror.position));
}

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
    return traced_share(mirror) > 0 && (mirror.is_coat || surface.specular + surface.metallic > 0);
}

/// As shading had it.
Ambience ambience_of(ivec2 pixel, Mirror mirror) {
    return ambience_at(receiver_of(mirror.surface, pixel, 0, true), mirror.surface.normal, mirror.surface.roughness);
}

#endif
