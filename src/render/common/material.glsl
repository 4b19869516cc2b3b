// The standard material: see `MaterialData`.
#ifndef GLOAM_COMMON_MATERIAL_GLSL
#define GLOAM_COMMON_MATERIAL_GLSL

#include "render/common/point.glsl"
#include "render/common/surface.glsl"

vec4 base_color_at(Point point) {
    return point.material.base_color * point.color * sample_map(point, base_color_map);
}

/// In the world.
float thickness_at(Point point) {
    return point.material.thickness * sample_map(point, thickness_map).g * point.triangle.instance.stretch;
}

void add_anisotropy(inout Layers layers, Point point, vec3 normal) {
    vec3 brush = has_map(point, anisotropy_map) ? sample_map(point, anisotropy_map).rgb : vec3(1, 0.5, 1);
    vec2 turn = point.material.anisotropy_turn;
    vec3 along = tangent_frame(point, anisotropy_map) * vec3(mat2(turn, -turn.y, turn.x) * (brush.xy * 2 - 1), 0);
    along = normalize_or(along - normal * dot(along, normal), vec3(0));
    if (along != vec3(0)) {
        layers.tangent = along;
        layers.anisotropy = point.material.anisotropy * brush.b;
    }
}

/// A two-sided surface is a sheet, such as a leaf. Any other is a body, which glows only if its thickness is known.
void add_subsurface(inout Layers layers, Point point) {
    vec3 reach = point.material.subsurface_color;
    vec3 below = point.material.subsurface * reach;
    float thickness = thickness_at(point);
    // Of the light that scatters, at most half goes on to the far side.
    vec3 through = 0.5 * below * exp(-thickness / max(reach * scatter_reach, 1e-9));
    if (has_flag(point.triangle.instance, instance_is_two_sided)) {
        layers.through = through;
    } else {
        layers.scatter = below;
        layers.through = point.material.thickness > 0 ? through : vec3(0);
        layers.thickness = max(thickness, 1e-6);
    }
}

Layers evaluate_layers(Point point, vec3 normal) {
    MaterialFactors material = point.material;
    Layers layers = no_layers(normal);
    if (material.clearcoat > 0) {
        layers.clearcoat = material.clearcoat * sample_map(point, clearcoat_map).r;
        layers.clearcoat_roughness = material.clearcoat_roughness * sample_map(point, clearcoat_roughness_map).g;
        layers.clearcoat_normal = mapped_normal(point, clearcoat_normal_map, material.clearcoat_normal_scale);
    }
    if (material.anisotropy > 0) {
        add_anisotropy(layers, point, normal);
    }
    if (material.subsurface > 0) {
        add_subsurface(layers, point);
    }
    layers.sheen_color = material.sheen_color * sample_map(point, sheen_color_map).rgb;
    layers.sheen_roughness = material.sheen_roughness * sample_map(point, sheen_roughness_map).a;
    layers.has_lightmap = has_map(point, lightmap);
    return layers;
}

Surface evaluate_material(Point point) {
    MaterialFactors material = point.material;
    vec4 metallic_roughness = sample_map(point, metallic_roughness_map);

    Surface surface;
    surface.base_color = base_color_at(point).rgb;
    surface.normal = mapped_normal(point, normal_map, material.normal_scale);
    surface.face_normal = point.hit.face_normal;
    surface.reflectance = min(material.reflectance * sample_map(point, specular_color_map).rgb, 1);
    surface.emission = material.emission * sample_map(point, emission_map).rgb;
    surface.roughness = material.roughness * metallic_roughness.g;
    surface.metallic = material.metallic * metallic_roughness.b;
    surface.occlusion = mix(1, sample_map(point, occlusion_map).r, material.occlusion_strength);
    surface.specular = material.specular * sample_map(point, specular_map).a;
    surface.layers = no_layers(surface.normal);
#ifdef LAYERED
    surface.layers = evaluate_layers(point, surface.normal);
    if (surface.layers.has_lightmap) {
        vec3 baked = sample_map(point, lightmap).rgb * material.lightmap_luminance.rgb;
        surface.emission += baked * surface.base_color * (1 - surface.metallic);
    }
#endif
    if ((material.flags & material_is_unlit) != 0) {
        surface.emission = surface.base_color * params.scene.unlit_luminance;
        surface.base_color = vec3(0);
    }
    return surface;
}

#endif
