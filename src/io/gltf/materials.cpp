#include "io/gltf/materials.h"

#include <fmt/format.h>

#include <array>
#include <limits>
#include <utility>

namespace gloam::io::gltf {
namespace {

constexpr float unbounded = std::numeric_limits<float>::max();
/// In cd/m2: the most that a material takes.
constexpr float max_emission = 1e15F;

// Samplers use OpenGL's constants.
constexpr std::uint64_t gl_nearest = 9728;
constexpr std::uint64_t gl_linear = 9729;
constexpr std::uint64_t gl_repeat = 10497;
constexpr std::uint64_t gl_clamp_to_edge = 33071;
constexpr std::uint64_t gl_mirrored_repeat = 33648;

Wrap read_wrap(const Json& json, Warnings& warnings) {
    switch (json.whole_or(gl_repeat)) {
    case gl_repeat:
        return Wrap::repeat;
    case gl_clamp_to_edge:
        return Wrap::clamp;
    case gl_mirrored_repeat:
        return Wrap::mirror;
    default:
        warnings.add_once(json, fmt::format("{} is not a wrap mode; the texture repeats", json.whole()));
        return Wrap::repeat;
    }
}

/// All of a map but its texture.
TextureMap read_sampling(const Document& document, const Json& info, const Json& texture, Warnings& warnings) {
    TextureMap map;
    if (const Json uv_set = info["texCoord"]; uv_set.whole_or(0) <= 1) {
        map.uv_set = static_cast<int>(uv_set.whole_or(0));
    } else {
        warnings.add(uv_set, fmt::format("UV set {} is not supported; using set 0", uv_set.whole()));
    }
    if (const Json reference = texture["sampler"]) {
        const Json sampler = reference.lookup_in(document["samplers"]);
        map.wrap_u = read_wrap(sampler["wrapS"], warnings);
        map.wrap_v = read_wrap(sampler["wrapT"], warnings);
        map.filter = sampler["magFilter"].whole_or(gl_linear) == gl_nearest ? Filter::nearest : Filter::linear;
    }
    return map;
}

void read_alpha_mode(const Json& json, Warnings& warnings, MaterialData& data) {
    const Json mode = json["alphaMode"];
    const std::string_view name = mode.text_or("OPAQUE");
    if (name == "MASK") {
        data.alpha_mode = AlphaMode::mask;
        data.alpha_cutoff = warnings.factor(json["alphaCutoff"], 0.5F, unbounded);
    } else if (name == "BLEND") {
        data.alpha_mode = AlphaMode::mask;
        data.alpha_cutoff = 0.5F;
        warnings.add_once(mode, "BLEND is not supported; it is drawn as a mask that cuts at 0.5");
    } else if (name != "OPAQUE") {
        mode.fail(fmt::format("expected OPAQUE, MASK or BLEND, not {}", excerpt(name)));
    }
}

MaterialData read_factors(const Json& json, Warnings& warnings) {
    const Json pbr = json["pbrMetallicRoughness"];
    const Json specular = json["extensions"]["KHR_materials_specular"];
    const Json emissive_strength = json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"];
    const Json base_color = pbr["baseColorFactor"];
    std::array<double, 4> rgba{1, 1, 1, 1};
    base_color.read_numbers(rgba);
    const auto channel = [&](std::size_t index) { return warnings.clamp(base_color, rgba[index], 0, 1); };

    MaterialData data{.name = std::string(json["name"].text_or("")),
                      .base_color = {channel(0), channel(1), channel(2)},
                      .alpha = channel(3),
                      .metallic = warnings.factor(pbr["metallicFactor"], 1),
                      .roughness = warnings.factor(pbr["roughnessFactor"], 1),
                      .specular = warnings.factor(specular["specularFactor"], 1),
                      .specular_color = warnings.color(specular["specularColorFactor"], 1, unbounded),
                      .emission = warnings.color(json["emissiveFactor"], 0),
                      .normal_scale = static_cast<float>(json["normalTexture"]["scale"].number_or(1)),
                      .occlusion_strength = warnings.factor(json["occlusionTexture"]["strength"], 1),
                      .two_sided = json["doubleSided"].flag_or(false)};
    data.emission *= warnings.factor(emissive_strength, 1, max_emission);
    read_alpha_mode(json, warnings, data);
    return data;
}

} // namespace

MaterialDraft::MaterialDraft(const Document& document, const Json& json, Images& images, Warnings& warnings)
    : data_(read_factors(json, warnings)) {
    const auto read_map = [&](TextureMap MaterialData::* map, const Json& info) {
        if (!info) {
            return;
        }
        const Json texture = info["index"].lookup_in(document["textures"]);
        if (const Json source = texture["source"]) {
            data_.*map = read_sampling(document, info, texture, warnings);
            image_uses_.push_back({.map = map, .slot = images.request(source.lookup_in(document["images"]))});
        } else {
            warnings.add(info, fmt::format("{} has no PNG or JPEG source; the texture is left out", texture.place()));
        }
    };
    const Json pbr = json["pbrMetallicRoughness"];
    const Json specular = json["extensions"]["KHR_materials_specular"];
    read_map(&MaterialData::base_color_map, pbr["baseColorTexture"]);
    read_map(&MaterialData::metallic_roughness_map, pbr["metallicRoughnessTexture"]);
    read_map(&MaterialData::specular_map, specular["specularTexture"]);
    read_map(&MaterialData::specular_color_map, specular["specularColorTexture"]);
    read_map(&MaterialData::emission_map, json["emissiveTexture"]);
    read_map(&MaterialData::normal_map, json["normalTexture"]);
    read_map(&MaterialData::occlusion_map, json["occlusionTexture"]);
}

Material MaterialDraft::finish(const Images& images) const {
    MaterialData data = data_;
    for (const ImageUse& use : image_uses_) {
        (data.*use.map).texture = images.texture(use.slot);
    }
    return Material(std::move(data));
}

} // namespace gloam::io::gltf
