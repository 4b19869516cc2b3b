// Runs a material: the standard one of `MaterialData`, and then with HAS_SURFACE a user's function.
#ifndef GLOAM_COMMON_MATERIAL_GLSL
#define GLOAM_COMMON_MATERIAL_GLSL

#include "render/common/point.glsl"
#include "render/common/surface.glsl"

#ifdef HAS_SURFACE
void run_surface(InstanceRecord instance, Footprint footprint, mat3 frame, vec3 face_normal,
                 inout MaterialSurface surface);
#endif

#if defined(TERRAIN)
#include "render/terrain/surface.glsl"
#elif defined(GRASS)
#include "render/grass/surface.glsl"
#endif

MaterialSurface standard_surface(Point point) {
    MaterialFactors material = point.material;
    vec4 color = material.base_color * point.footprint.corners[0].vertex.color * sample_map(point, base_color_map);
    vec4 metallic_roughness = sample_map(point, metallic_roughness_map);
    MaterialSurface own;
    own.base_color = color.rgb;
    own.alpha = color.a;
    own.normal = mapped_normal(point, normal_map, material.normal_scale);
    own.metallic = material.metallic * metallic_roughness.b;
    own.roughness = material.roughness * metallic_roughness.g;
    own.specular = material.specular * sample_map(point, specular_map).a;
    own.emission = material.emission * sample_map(point, emission_map).rgb;
    own.occlusion = mix(1, sample_map(point, occlusion_map).r, material.occlusion_strength);
    own.clearcoat = material.clearcoat * sample_map(point, clearcoat_map).r;
    own.clearcoat_roughness = material.clearcoat_roughness * sample_map(point, clearcoat_roughness_map).g;
    own.anisotropy = material.anisotropy;
    own.sheen_color = material.sheen_color * sample_map(point, sheen_color_map).rgb;
    own.sheen_roughness = material.sheen_roughness * sample_map(point, sheen_roughness_map).a;
    own.subsurface = material.subsurface;
    own.subsurface_color = material.subsurface_color;
    own.transmission = material.transmission * sample_map(point, transmission_map).r;
    own.thickness = material.thickness * sample_map(point, thickness_map).g * point.triangle.instance.stretch;
    return own;
}

/// Brings what a user's function has left into range. NaN becomes 0.
MaterialSurface checked(MaterialSurface own, vec3 normal) {
#define FRACTION(value) ((value) > 0 ? min(value, 1) : 0)
#define AT_MOST(most, values) mix(vec3(0), min(values, most), greaterThan(values, vec3(0)))
    return MaterialSurface(AT_MOST(1, own.base_color), FRACTION(own.alpha),
                           any(isnan(own.normal)) ? normal : normalize_or(own.normal, normal), FRACTION(own.metallic),
                           FRACTION(own.roughness), FRACTION(own.specular), AT_MOST(1e15, own.emission),
                           FRACTION(own.occlusion), FRACTION(own.clearcoat), FRACTION(own.clearcoat_roughness),
                           FRACTION(own.anisotropy), AT_MOST(1, own.sheen_color), FRACTION(own.sheen_roughness),
                           FRACTION(own.subsurface), AT_MOST(1, own.subsurface_color), FRACTION(own.transmission),
                           own.thickness > 0 ? own.thickness : 0);
#undef FRACTION
#undef AT_MOST
}

MaterialSurface run_material(Point point) {
    MaterialSurface own = standard_surface(point);
#ifdef GENERATED
    cover_generated(point, own);
#endif
#ifdef HAS_SURFACE
    mat3 frame = tangent_frame(point, normal_map) * (shows_back(point) ? -1 : 1);
    run_surface(point.triangle.instance, point.footprint, frame, point.hit.face_normal, own);
    own = checked(own, frame[2]);
#endif
    return own;
}

void add_anisotropy(inout Layers layers, Point point, MaterialSurface own) {
    vec3 brush = has_map(point, anisotropy_map) ? sample_map(point, anisotropy_map).rgb : vec3(1, 0.5, 1);
    vec2 turn = point.material.anisotropy_turn;
    vec3 along = tangent_frame(point, anisotropy_map) * vec3(mat2(turn, -turn.y, turn.x) * (brush.xy * 2 - 1), 0);
    along = normalize_or(along - own.normal * dot(along, own.normal), vec3(0));
    if (along != vec3(0)) {
        layers.tangent = along;
        layers.anisotropy = own.anisotropy * brush.b;
    }
}

/// A two-sided surface is a sheet, such as a leaf. Any other is a body, which glows only if its thickness is known.
void add_subsurface(inout Layers layers, Point point, MaterialSurface own) {
    vec3 below = own.subsurface * own.subsurface_color;
    // Of the light that scatters, at most half goes on to the far side.
    vec3 through = 0.5 * below * exp(-own.thickness / max(own.subsurface_color * scatter_reach, 1e-9));
    if (has_flag(point.triangle.instance, instance_is_two_sided)) {
        layers.through = through;
    } else {
        layers.scatter = below;
        layers.through = own.thickness + point.material.thickness > 0 ? through : vec3(0);
        layers.thickness = max(own.thickness, 1e-6);
    }
}

Layers layers_of(Point point, MaterialSurface own) {
    Layers layers = no_layers(own.normal);
    if (own.clearcoat > 0) {
        layers.clearcoat = own.clearcoat;
        layers.clearcoat_roughness = own.clearcoat_roughness;
        layers.clearcoat_normal = mapped_normal(point, clearcoat_normal_map, point.material.clearcoat_normal_scale);
    }
    if (own.anisotropy > 0) {
        add_anisotropy(layers, point, own);
    }
    if (own.subsurface > 0) {
        add_subsurface(layers, point, own);
    }
    layers.sheen_color = own.sheen_color;
    layers.sheen_roughness = own.sheen_roughness;
    layers.relief = point.relief;
    layers.has_lightmap = has_map(point, lightmap);
    return layers;
}

Surface surface_of(Point point, MaterialSurface own) {
    MaterialFactors material = point.material;
    vec3 reflectance = min(material.reflectance * sample_map(point, specular_color_map).rgb, 1);
    Surface surface = Surface(own.base_color, own.normal, point.hit.face_normal, reflectance, own.emission,
                              own.roughness, own.metallic, own.occlusion, own.specular, bulge_at(point),
                              point.triangle.is_simplified, no_layers(own.normal));
#ifdef LAYERED
    surface.layers = layers_of(point, own);
    if (surface.layers.has_lightmap) {
        vec3 baked = sample_map(point, lightmap).rgb * material.lightmap_luminance;
        surface.emission += baked * surface.base_color * (1 - surface.metallic);
    }
#endif
    if ((material.flags & material_is_unlit) != 0) {
        surface.emission += surface.base_color * params.scene.unlit_luminance;
        surface.base_color = vec3(0);
    }
    return surface;
}

Surface evaluate_material(Point point) {
    return surface_of(point, run_material(point));
}

#endif
