#include "render/scene/material_record.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace gloam::render {
namespace {

/// Smoother sheets of glass show what is straight behind them, other glass too.
constexpr float clear_roughness = 0.05F;

bool transmits(const MaterialData& data) {
    return data.transmission > 0 && !data.unlit;
}

vec2 turn_of(float degrees) {
    return {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
}

uint flags_of(const MaterialData& data) {
    const bool refracts = transmits(data) && data.ior > 1 && (data.thickness > 0 || data.roughness > clear_roughness);
    return (data.unlit ? material_is_unlit : 0) | (data.alpha_mode == AlphaMode::mask ? material_masks : 0) |
           (data.alpha_mode == AlphaMode::blend ? material_blends : 0) | (refracts ? material_refracts : 0);
}

/// A see-through surface casts a whole shadow where it stops most light, and none elsewhere.
void set_alpha_test(const MaterialData& data, MaterialFactors& factors) {
    const bool is_clear = transmits(data) && !data.transmission_map.texture && data.transmission > 0.5F &&
                          (data.metallic < 0.5F || data.metallic_roughness_map.texture);
    if (is_clear) {
        factors.cutout_cutoff = 1;
    } else if (data.alpha_mode != AlphaMode::opaque) {
        factors.cutout_alpha = data.alpha;
        factors.cutout_cutoff = data.alpha_mode == AlphaMode::mask ? data.alpha_cutoff : 0.5F;
    }
}

} // namespace

MaterialFactors material_factors(const MaterialData& data, const detail::ShaderSource* shader) {
    MaterialFactors factors{.base_color = {data.base_color, data.alpha},
                            .alpha_cutoff = data.alpha_cutoff,
                            .flags = flags_of(data),
                            .ior = data.ior,
                            .height_scale = data.height_scale,
                            .reach = shader != nullptr ? shader->geometry.reach : 0,
                            .sway = glm::radians(data.sway),
                            .flutter = data.flutter};
    if (shader != nullptr && shader->sets_transmission) {
        factors.flags |= material_refracts;
        factors.cutout_alpha = 0;
        factors.cutout_cutoff = 1;
    }
    set_alpha_test(data, factors);
    if (data.unlit) {
        return factors;
    }
    const float amplitude = (data.ior - 1) / (data.ior + 1);
    factors.emission = data.emission;
    factors.metallic = data.metallic;
    factors.reflectance = data.specular_color * (amplitude * amplitude);
    factors.specular = data.specular;
    factors.roughness = data.roughness;
    factors.normal_scale = data.normal_scale;
    factors.occlusion_strength = data.occlusion_strength;
    factors.sheen_color = data.sheen_color;
    factors.sheen_roughness = data.sheen_roughness;
    factors.subsurface_color = data.subsurface_color;
    factors.subsurface = data.subsurface;
    if (data.attenuation_distance) {
        factors.absorption = -glm::log(glm::max(data.attenuation_color, 1e-9F)) / *data.attenuation_distance;
    }
    factors.transmission = data.transmission;
    factors.anisotropy_turn = turn_of(data.anisotropy_rotation);
    factors.anisotropy = data.anisotropy;
    factors.clearcoat = data.clearcoat;
    factors.clearcoat_roughness = data.clearcoat_roughness;
    factors.clearcoat_normal_scale = data.clearcoat_normal_scale;
    factors.thickness = data.thickness;
    factors.lightmap_luminance = data.lightmap_luminance;
    return factors;
}

float map_cutoff(const MaterialData& data) {
    return data.alpha_mode == AlphaMode::mask && data.alpha_cutoff < data.alpha ? data.alpha_cutoff / data.alpha : 0;
}

MapRecord map_record(const TextureMap& map, uint binding) {
    const vec2 turn = turn_of(map.rotation);
    return {.along_u = vec2(turn.x, -turn.y) * map.scale.x,
            .along_v = vec2(turn.y, turn.x) * map.scale.y,
            .offset = map.offset,
            .binding = binding};
}

MaterialKind choose_kind(const MaterialData& data, const detail::ShaderSource* shader, bool has_maps) {
    if (data.alpha_mode == AlphaMode::blend || transmits(data) ||
        (shader != nullptr && (shader->sets_transmission || shader->reads_scene))) {
        return MaterialKind::see_through;
    }
    const bool masks = data.alpha_mode == AlphaMode::mask;
    if (data.clearcoat > 0 || data.anisotropy > 0 || data.sheen_color != vec3(0) || data.subsurface > 0 ||
        data.lightmap.texture || data.height_map.texture || (shader != nullptr && shader->sets_layers)) {
        return masks ? MaterialKind::layered_cutout : MaterialKind::layered;
    }
    if (masks) {
        return MaterialKind::cutout;
    }
    return has_maps || shader != nullptr ? MaterialKind::textured : MaterialKind::plain;
}

} // namespace gloam::render
