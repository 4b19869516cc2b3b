#include "io/gltf/materials.h"

#include "io/gltf/features.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <utility>

namespace gloam::io::gltf {
namespace {

constexpr float unbounded = std::numeric_limits<float>::max();
// The ends of a material's ranges.
constexpr float max_emission = 1e15F;
constexpr float max_thickness = 1e15F;
constexpr float max_ior = 1e6F;
constexpr float min_attenuation_distance = 1e-9F;
/// What the default index of refraction reflects head on.
constexpr float default_reflectance = 0.04F;

// Samplers use OpenGL's constants.
constexpr std::uint64_t gl_nearest = 9728;
constexpr std::uint64_t gl_linear = 9729;
constexpr std::uint64_t gl_repeat = 10497;
constexpr std::uint64_t gl_clamp_to_edge = 33071;
constexpr std::uint64_t gl_mirrored_repeat = 33648;

TextureWrap read_wrap(const Json& json, Warnings& warnings) {
    switch (json.whole_or(gl_repeat)) {
    case gl_repeat:
        return TextureWrap::repeat;
    case gl_clamp_to_edge:
        return TextureWrap::clamp;
    case gl_mirrored_repeat:
        return TextureWrap::mirror;
    default:
        warnings.add_once(json, fmt::format("{} is not a wrap mode; the texture repeats", json.whole()));
        return TextureWrap::repeat;
    }
}

float read_degrees(const Json& radians) {
    return static_cast<float>(std::fmod(radians.number_or(0), 2 * std::numbers::pi) * 180 / std::numbers::pi);
}

glm::vec2 read_pair(const Json& json, double fallback) {
    std::array pair{fallback, fallback};
    json.read_numbers(pair);
    return {pair[0], pair[1]};
}

/// All of a map but its texture and UV set.
TextureMap read_sampling(const Document& document, const Json& transform, const Json& texture, Warnings& warnings) {
    TextureMap map{.offset = read_pair(transform["offset"], 0),
                   .rotation = read_degrees(transform["rotation"]),
                   .scale = read_pair(transform["scale"], 1)};
    if (const Json reference = texture["sampler"]) {
        const Json sampler = reference.lookup_in(document["samplers"]);
        map.wrap_u = read_wrap(sampler["wrapS"], warnings);
        map.wrap_v = read_wrap(sampler["wrapT"], warnings);
        map.filter =
            sampler["magFilter"].whole_or(gl_linear) == gl_nearest ? TextureFilter::nearest : TextureFilter::linear;
    }
    return map;
}

/// The index of the image to use, if there is one that can be read.
std::optional<Json> choose_source(const Document& document, const Json& info, const Json& texture, Warnings& warnings) {
    const Json extensions = texture["extensions"];
    for (const Json& source :
         {extensions["EXT_texture_webp"]["source"], texture["source"], extensions["MSFT_texture_dds"]["source"]}) {
        if (source) {
            return source;
        }
    }
    std::string cause = "has no source";
    if (extensions["KHR_texture_basisu"]) {
        cause = "has only a KTX2 image (KHR_texture_basisu), which cannot be decoded; convert the file with "
                "\"gltf-transform ktxdecompress IN OUT\"";
        if (is_required(document, "KHR_texture_basisu")) {
            texture.fail(cause);
        }
    }
    warnings.add(info, fmt::format("{} {}; the texture is left out", texture.place(), cause));
    return std::nullopt;
}

void read_alpha_mode(const Json& json, Warnings& warnings, MaterialData& data) {
    const Json mode = json["alphaMode"];
    const std::string_view name = mode.text_or("OPAQUE");
    if (name == "MASK") {
        data.alpha_mode = AlphaMode::mask;
        data.alpha_cutoff = warnings.factor(json["alphaCutoff"], 0.5F, unbounded);
    } else if (name == "BLEND") {
        data.alpha_mode = AlphaMode::blend;
    } else if (name != "OPAQUE") {
        mode.fail(fmt::format("expected OPAQUE, MASK or BLEND, not {}", excerpt(name)));
    }
}

/// It takes the place of `pbrMetallicRoughness`, which is then only a fallback.
Json specular_glossiness(const Json& material) {
    return material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
}

void read_base_color(const Json& json, Warnings& warnings, MaterialData& data) {
    std::array<double, 4> rgba{1, 1, 1, 1};
    json.read_numbers(rgba);
    const auto channel = [&](std::size_t index) { return warnings.clamp(json, rgba[index], 0, 1); };
    data.base_color = {channel(0), channel(1), channel(2)};
    data.alpha = channel(3);
}

void read_base_layer(const Json& json, Warnings& warnings, MaterialData& data) {
    if (const Json glossy = specular_glossiness(json)) {
        read_base_color(glossy["diffuseFactor"], warnings, data);
        data.metallic = 0;
        data.roughness = 1 - warnings.factor(glossy["glossinessFactor"], 1);
        data.specular_color = warnings.color(glossy["specularFactor"], 1) / default_reflectance;
        return;
    }
    const Json pbr = json["pbrMetallicRoughness"];
    const Json specular = json["extensions"]["KHR_materials_specular"];
    const Json ior = json["extensions"]["KHR_materials_ior"]["ior"];
    read_base_color(pbr["baseColorFactor"], warnings, data);
    data.metallic = warnings.factor(pbr["metallicFactor"], 1);
    data.roughness = warnings.factor(pbr["roughnessFactor"], 1);
    data.specular = warnings.factor(specular["specularFactor"], 1);
    data.specular_color = warnings.color(specular["specularColorFactor"], 1, unbounded);
    // 0 stands for infinity.
    data.ior = ior.number_or(1) == 0 ? max_ior : warnings.clamp(ior, ior.number_or(1.5), 1, max_ior);
}

void read_finishes(const Json& extensions, Warnings& warnings, MaterialData& data) {
    const Json clearcoat = extensions["KHR_materials_clearcoat"];
    const Json anisotropy = extensions["KHR_materials_anisotropy"];
    const Json sheen = extensions["KHR_materials_sheen"];
    data.clearcoat = warnings.factor(clearcoat["clearcoatFactor"], 0);
    data.clearcoat_roughness = warnings.factor(clearcoat["clearcoatRoughnessFactor"], 0);
    data.clearcoat_normal_scale = static_cast<float>(clearcoat["clearcoatNormalTexture"]["scale"].number_or(1));
    data.anisotropy = warnings.factor(anisotropy["anisotropyStrength"], 0);
    data.anisotropy_rotation = read_degrees(anisotropy["anisotropyRotation"]);
    data.sheen_color = warnings.color(sheen["sheenColorFactor"], 0);
    data.sheen_roughness = warnings.factor(sheen["sheenRoughnessFactor"], 0);
}

void read_body(const Json& extensions, Warnings& warnings, MaterialData& data) {
    const Json volume = extensions["KHR_materials_volume"];
    data.transmission = warnings.factor(extensions["KHR_materials_transmission"]["transmissionFactor"], 0);
    data.thickness = warnings.factor(volume["thicknessFactor"], 0, max_thickness);
    data.attenuation_color = warnings.color(volume["attenuationColor"], 1);
    if (const Json distance = volume["attenuationDistance"]; distance.number_or(0) > 0) {
        data.attenuation_distance = warnings.clamp(distance, distance.number(), min_attenuation_distance);
    } else if (distance) {
        warnings.add(distance, "must be above 0; no light is absorbed");
    }
}

MaterialData read_factors(const Json& json, Warnings& warnings) {
    const Json extensions = json["extensions"];
    MaterialData data{.name = std::string(json["name"].text_or("")),
                      .emission = warnings.color(json["emissiveFactor"], 0),
                      .normal_scale = static_cast<float>(json["normalTexture"]["scale"].number_or(1)),
                      .occlusion_strength = warnings.factor(json["occlusionTexture"]["strength"], 1),
                      .two_sided = json["doubleSided"].flag_or(false),
                      .unlit = static_cast<bool>(extensions["KHR_materials_unlit"]),
                      .extras = json["extras"].dump()};
    data.emission *=
        warnings.factor(extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1, max_emission);
    read_alpha_mode(json, warnings, data);
    read_base_layer(json, warnings, data);
    read_finishes(extensions, warnings, data);
    read_body(extensions, warnings, data);
    return data;
}

/// Where each map is described, the most visible first.
std::vector<std::pair<TextureMap MaterialData::*, Json>> texture_infos(const Json& json) {
    const Json extensions = json["extensions"];
    const Json pbr = json["pbrMetallicRoughness"];
    const Json glossy = specular_glossiness(json);
    const Json gloss_texture = glossy["specularGlossinessTexture"];
    const Json specular = extensions["KHR_materials_specular"];
    const Json clearcoat = extensions["KHR_materials_clearcoat"];
    const Json sheen = extensions["KHR_materials_sheen"];
    return {{&MaterialData::base_color_map, glossy ? glossy["diffuseTexture"] : pbr["baseColorTexture"]},
            {&MaterialData::normal_map, json["normalTexture"]},
            {&MaterialData::metallic_roughness_map, glossy ? gloss_texture : pbr["metallicRoughnessTexture"]},
            {&MaterialData::emission_map, json["emissiveTexture"]},
            {&MaterialData::occlusion_map, json["occlusionTexture"]},
            {&MaterialData::specular_map, specular["specularTexture"]},
            {&MaterialData::specular_color_map, glossy ? gloss_texture : specular["specularColorTexture"]},
            {&MaterialData::transmission_map, extensions["KHR_materials_transmission"]["transmissionTexture"]},
            {&MaterialData::thickness_map, extensions["KHR_materials_volume"]["thicknessTexture"]},
            {&MaterialData::clearcoat_map, clearcoat["clearcoatTexture"]},
            {&MaterialData::clearcoat_roughness_map, clearcoat["clearcoatRoughnessTexture"]},
            {&MaterialData::clearcoat_normal_map, clearcoat["clearcoatNormalTexture"]},
            {&MaterialData::anisotropy_map, extensions["KHR_materials_anisotropy"]["anisotropyTexture"]},
            {&MaterialData::sheen_color_map, sheen["sheenColorTexture"]},
            {&MaterialData::sheen_roughness_map, sheen["sheenRoughnessTexture"]}};
}

} // namespace

MaterialDraft::MaterialDraft(const Document& document, const Json& json, Images& images, Warnings& warnings)
    : place_(json.place()), data_(read_factors(json, warnings)), roughness_without_map_(data_.roughness) {
    for (const auto& [map, info] : texture_infos(json)) {
        if (!info) {
            continue;
        }
        const Json texture = info["index"].lookup_in(document["textures"]);
        const std::optional<Json> source = choose_source(document, info, texture, warnings);
        if (!source) {
            continue;
        }
        const Json transform = info["extensions"]["KHR_texture_transform"];
        data_.*map = read_sampling(document, transform, texture, warnings);
        std::size_t slot = images.request(source->lookup_in(document["images"]));
        if (map == &MaterialData::metallic_roughness_map && specular_glossiness(json)) {
            // 1 - factor * texel is not a factor times a texel, so the map takes both.
            slot = images.request_roughness(slot, 1 - std::exchange(data_.roughness, 1));
        }
        image_uses_.push_back(
            {.map = map, .slot = slot, .uv_set = transform["texCoord"] ? transform["texCoord"] : info["texCoord"]});
    }
    assign_uv_sets(warnings);
}

void MaterialDraft::assign_uv_sets(Warnings& warnings) {
    std::vector<std::uint64_t> used;
    for (const ImageUse& use : image_uses_) {
        if (const std::uint64_t set = use.uv_set.whole_or(0); std::ranges::find(used, set) == used.end()) {
            used.push_back(set);
        }
    }
    used.resize(std::min(used.size(), uv_layout_.sets.size()));
    // Sets 0 and 1 keep their places, so that most primitives have one layout whatever their material.
    for (const std::uint64_t set : used) {
        if (set > 1) {
            const bool first_is_taken = std::ranges::find(used, uv_layout_.sets[0]) != used.end();
            uv_layout_.sets[first_is_taken ? 1 : 0] = set;
        }
    }

    bool has_tangent_map = false;
    for (const ImageUse& use : image_uses_) {
        const std::uint64_t set = use.uv_set.whole_or(0);
        const bool is_second = set == uv_layout_.sets[1];
        if (!is_second && set != uv_layout_.sets[0]) {
            warnings.add(use.uv_set, fmt::format("a material can use two UV sets, and {} is a third; using set {}", set,
                                                 uv_layout_.sets[0]));
        }
        (data_.*use.map).uv_set = is_second ? 1 : 0;
        const bool needs_tangents = use.map == &MaterialData::normal_map || use.map == &MaterialData::anisotropy_map ||
                                    use.map == &MaterialData::clearcoat_normal_map;
        if (needs_tangents && !std::exchange(has_tangent_map, true)) {
            uv_layout_.tangents_from_uv1 = is_second;
        }
    }
}

Material MaterialDraft::finish(const Images& images) const {
    MaterialData data = data_;
    for (const ImageUse& use : image_uses_) {
        (data.*use.map).texture = images.texture(use.slot);
    }
    if (!data.metallic_roughness_map.texture) {
        data.roughness = roughness_without_map_;
    }
    return at_place(place_, [&] { return Material(std::move(data)); });
}

} // namespace gloam::io::gltf
