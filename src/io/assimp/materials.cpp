// Classic and PBR materials, as metallic-roughness factors and a list of maps.

#include "io/assimp/conversion.h"

#include <assimp/ObjMaterial.h>
#include <fmt/format.h>

#include <array>
#include <cmath>

namespace gloam::io::assimp {
namespace {

/// Reads one material. Values that are not finite count as absent.
class Properties {
public:
    explicit Properties(const aiMaterial& material) : material_(&material) {}

    std::optional<float> number(const char* key, unsigned type = 0, unsigned index = 0) const {
        float value = 0;
        const bool found = material_->Get(key, type, index, value) == AI_SUCCESS;
        return found && std::isfinite(value) ? std::optional(value) : std::nullopt;
    }

    std::optional<glm::vec3> color(const char* key, unsigned type = 0, unsigned index = 0) const {
        aiColor3D value;
        const bool found = material_->Get(key, type, index, value) == AI_SUCCESS;
        return found && std::isfinite(value.r + value.g + value.b)
                   ? std::optional(glm::max(glm::vec3(value.r, value.g, value.b), 0.0F))
                   : std::nullopt;
    }

private:
    const aiMaterial* material_;
};

template <class Value>
std::optional<Value> first_of(std::initializer_list<std::optional<Value>> candidates) {
    const auto* found = std::ranges::find_if(candidates, [](const auto& value) { return value.has_value(); });
    return found == candidates.end() ? std::nullopt : *found;
}

float fraction(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

float read_roughness(const Properties& properties, const Source& source) {
    const auto given = first_of({properties.number("$raw.Maya|specularRoughness"),
                                 properties.number("$raw.3dsMax|Parameters|roughness"),
                                 properties.number(AI_MATKEY_ROUGHNESS_FACTOR)});
    // assimp derives one from an FBX exponent, and goes below 0 for sharp highlights.
    if (given >= 0.0F) {
        return *given;
    }
    const float exponent = std::max(properties.number(AI_MATKEY_SHININESS).value_or(0), 0.0F);
    if (source.from_blender && source.format == Format::obj) {
        return 1 - std::sqrt(exponent / 1000);
    }
    // A Blinn-Phong lobe is as wide as a microfacet one with alpha^2 = 2 / (n + 2).
    return std::pow(2 / (exponent + 2), 0.25F);
}

float read_specular(const Properties& properties) {
    const glm::vec3 color = properties.color(AI_MATKEY_COLOR_SPECULAR).value_or(glm::vec3(0));
    // Half is what most tools give an ordinary dielectric.
    return 2 * std::max({color.r, color.g, color.b}) * properties.number(AI_MATKEY_SHININESS_STRENGTH).value_or(1);
}

MaterialDraft read_factors(const Properties& properties, const Source& source) {
    const bool is_blender_fbx = source.from_blender && source.format == Format::fbx;
    const auto metallic =
        first_of({properties.number(AI_MATKEY_METALLIC_FACTOR), properties.number("$raw.Maya|metalness"),
                  properties.number("$raw.3dsMax|Parameters|metalness"),
                  is_blender_fbx ? properties.number(AI_MATKEY_REFLECTIVITY) : std::nullopt});
    const auto base_color =
        first_of({properties.color(AI_MATKEY_BASE_COLOR), properties.color("$raw.Maya|baseColor"),
                  properties.color("$raw.3dsMax|Parameters|base_color"), properties.color(AI_MATKEY_COLOR_DIFFUSE)});
    const bool is_pbr = metallic || (source.format == Format::obj && properties.number(AI_MATKEY_ROUGHNESS_FACTOR));

    MaterialDraft draft{.emission_strength =
                            std::max(properties.number(AI_MATKEY_EMISSIVE_INTENSITY).value_or(1), 0.0F)};
    MaterialData& data = draft.data;
    data.base_color = glm::min(base_color.value_or(data.base_color), 1.0F);
    data.metallic = fraction(metallic.value_or(0));
    data.roughness = fraction(read_roughness(properties, source));
    data.specular = is_pbr ? 1 : fraction(read_specular(properties));
    data.emission = properties.color(AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec3(0)) * draft.emission_strength;
    data.normal_scale = first_of({properties.number(AI_MATKEY_OBJ_BUMPMULT_NORMALS(0)),
                                  properties.number(AI_MATKEY_OBJ_BUMPMULT_HEIGHT(0))})
                            .value_or(1);
    data.clearcoat = fraction(properties.number(AI_MATKEY_CLEARCOAT_FACTOR).value_or(0));
    data.clearcoat_roughness = fraction(properties.number(AI_MATKEY_CLEARCOAT_ROUGHNESS_FACTOR).value_or(0));
    data.anisotropy = fraction(properties.number(AI_MATKEY_ANISOTROPY_FACTOR).value_or(0));
    data.sheen_color = glm::vec3(fraction(properties.number(AI_MATKEY_SHEEN_COLOR_FACTOR).value_or(0)));
    data.sheen_roughness = data.sheen_color.r > 0 ? data.roughness : 0;
    // Exporters disagree on which end of the scale is clear, and nobody means a surface to be invisible.
    if (const float alpha = properties.number(AI_MATKEY_OPACITY).value_or(1); alpha > 0 && alpha < 1) {
        data.alpha = alpha;
        data.alpha_mode = AlphaMode::blend;
    }
    return draft;
}

std::size_t request_image(const aiString& path, Conversion& conversion) {
    ImageDraft image{.name = text_of(path)};
    std::vector<ImageDraft>& images = conversion.draft.images;
    const auto known = std::ranges::find(images, image.name, &ImageDraft::name);
    if (known != images.end()) {
        return static_cast<std::size_t>(known - images.begin());
    }
    // With a height of 0 it is a file's bytes, which is all that these formats embed.
    if (const aiTexture* texture = conversion.scene.GetEmbeddedTexture(path.C_Str());
        texture && texture->mHeight == 0) {
        image.embedded.assign(reinterpret_cast<const char*>(texture->pcData), texture->mWidth);
    }
    images.push_back(std::move(image));
    return images.size() - 1;
}

TextureWrap to_wrap(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) {
        return TextureWrap::mirror;
    }
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? TextureWrap::clamp : TextureWrap::repeat;
}

std::optional<MapDraft> read_map(const aiMaterial& material, aiTextureType type, Role role, Conversion& conversion) {
    aiString path;
    unsigned uv_set = 0;
    std::array<aiTextureMapMode, 3> modes{};
    if (material.GetTexture(type, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes.data()) != AI_SUCCESS ||
        path.length == 0) {
        return std::nullopt;
    }
    const auto warn = [&](std::string_view cause) {
        conversion.draft.warn(fmt::format("material {}: {}", excerpt(text_of(material.GetName())), cause));
    };
    aiUVTransform transform;
    material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
    if (!std::isfinite(transform.mTranslation.SquareLength() + transform.mScaling.SquareLength())) {
        throw Error(fmt::format("texture {}: its offset or scale is not finite", excerpt(text_of(path))));
    }
    if (transform.mRotation != 0) {
        warn("the rotation of a map is left out");
    }
    if (uv_set > 1) {
        warn("a map on a third UV set uses the first");
    }
    if (material.GetTextureCount(type) > 1) {
        warn("only the first layer of a map is used");
    }
    // V is flipped both before and after the file's transform.
    return MapDraft{.role = role,
                    .image = request_image(path, conversion),
                    .uv_set = uv_set == 1 ? 1 : 0,
                    .wrap_u = to_wrap(modes[0]),
                    .wrap_v = to_wrap(modes[1]),
                    .offset = {transform.mTranslation.x, 1 - transform.mScaling.y - transform.mTranslation.y},
                    .scale = {transform.mScaling.x, transform.mScaling.y}};
}

std::vector<MapDraft> read_maps(const aiMaterial& material, Conversion& conversion) {
    const bool from_blender = conversion.source.from_blender;
    // For each role, the first that the material has.
    const std::vector<std::pair<aiTextureType, Role>> candidates{
        {aiTextureType_BASE_COLOR, Role::color},
        {aiTextureType_DIFFUSE, Role::color},
        {aiTextureType_OPACITY, Role::opacity},
        {aiTextureType_EMISSION_COLOR, Role::emission},
        {aiTextureType_EMISSIVE, Role::emission},
        {aiTextureType_NORMAL_CAMERA, Role::normal},
        {aiTextureType_NORMALS, Role::normal},
        {aiTextureType_HEIGHT, Role::normal},
        {aiTextureType_AMBIENT_OCCLUSION, Role::occlusion},
        {aiTextureType_METALNESS, Role::metallic},
        {aiTextureType_MAYA_SPECULAR_ROUGHNESS, Role::roughness},
        {aiTextureType_DIFFUSE_ROUGHNESS, Role::roughness},
        {aiTextureType_SHININESS, from_blender ? Role::roughness : Role::gloss},
        {aiTextureType_SPECULAR, Role::specular}};
    std::vector<MapDraft> maps;
    for (const auto& [type, role] : candidates) {
        if (std::ranges::find(maps, role, &MapDraft::role) == maps.end()) {
            if (const auto map = read_map(material, type, role, conversion)) {
                maps.push_back(*map);
            }
        }
    }
    return maps;
}

MaterialDraft read_material(const aiMaterial& material, bool has_vertex_colors, Conversion& conversion) {
    const Source& source = conversion.source;
    const std::string name = text_of(material.GetName());
    const bool is_invented =
        name == AI_DEFAULT_MATERIAL_NAME || source.format == Format::ply || source.format == Format::stl;
    MaterialDraft draft;
    if (!is_invented) {
        draft = read_factors(Properties(material), source);
        draft.data.name = name;
    } else if (has_vertex_colors) {
        draft.data.base_color = glm::vec3(1);
    }
    // The tools that write these formats show both sides.
    draft.data.two_sided = true;
    draft.maps = read_maps(material, conversion);
    return draft;
}

} // namespace

void convert_materials(Conversion& conversion) {
    Draft& draft = conversion.draft;
    std::map<std::pair<std::size_t, bool>, std::size_t> slots;
    for (MeshDraft& mesh : draft.meshes) {
        if (mesh.material >= conversion.scene.mNumMaterials) {
            throw Error(fmt::format("mesh {}: its material is missing", excerpt(mesh.name)));
        }
        const bool has_colors = !mesh.data.colors.empty();
        const auto [entry, is_new] = slots.try_emplace({mesh.material, has_colors}, draft.materials.size());
        if (is_new) {
            draft.materials.push_back(
                read_material(*conversion.scene.mMaterials[mesh.material], has_colors, conversion));
        }
        mesh.material = entry->second;
    }
}

} // namespace gloam::io::assimp
