// glTF's material extensions, and what the user can choose from a file.

#include "io/sample.h"
#include "scene/matchers.h"
#include "scene/triangles.h"

#include <fmt/format.h>

namespace gloam::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class GltfMaterial : public Sample {
public:
    MaterialData load_material() { return load_instance().material.data(); }

    void set_extension(const std::string& name, std::string_view value) {
        set("/extensionsRequired/-", fmt::format(R"("KHR_materials_{}")", name));
        set("/materials/0/extensions/KHR_materials_" + name, value);
    }
};

TEST_F(GltfMaterial, ReadsLayersAndBodies) {
    set("/materials/0/alphaMode", R"("BLEND")");
    set_extension("clearcoat", R"({"clearcoatFactor": 0.1, "clearcoatRoughnessFactor": 0.2,
                                   "clearcoatNormalTexture": {"index": 0, "scale": 3}})");
    set_extension("anisotropy", R"({"anisotropyStrength": 0.4, "anisotropyRotation": 1.5707963267948966})");
    set_extension("sheen", R"({"sheenColorFactor": [1, 0.5, 0], "sheenRoughnessFactor": 0.6})");
    set_extension("transmission", R"({"transmissionFactor": 0.7})");
    set_extension("volume", R"({"thicknessFactor": 8, "attenuationDistance": 9, "attenuationColor": [0, 0.5, 1]})");
    set_extension("ior", R"({"ior": 1.33})");
    const MaterialData data = load_material();
    EXPECT_THAT((std::vector{data.clearcoat, data.clearcoat_roughness, data.clearcoat_normal_scale, data.anisotropy,
                             data.anisotropy_rotation, data.sheen_roughness, data.transmission, data.thickness,
                             data.attenuation_distance.value(), data.ior}),
                ElementsAre(0.1F, 0.2F, 3, 0.4F, 90, 0.6F, 0.7F, 8, 9, 1.33F));
    EXPECT_EQ(data.sheen_color, glm::vec3(1, 0.5F, 0));
    EXPECT_EQ(data.attenuation_color, glm::vec3(0, 0.5F, 1));
    EXPECT_EQ(data.alpha_mode, AlphaMode::blend);
    EXPECT_FALSE(data.unlit);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GltfMaterial, EmptyExtensionsHaveTheirDefaults) {
    for (const char* name : {"clearcoat", "anisotropy", "sheen", "transmission", "volume", "ior", "unlit"}) {
        set_extension(name, "{}");
    }
    const MaterialData data = load_material();
    EXPECT_THAT((std::vector{data.clearcoat, data.anisotropy, data.sheen_color.r, data.transmission, data.thickness}),
                Each(0));
    EXPECT_EQ(data.ior, 1.5F);
    EXPECT_FALSE(data.attenuation_distance);
    EXPECT_TRUE(data.unlit);
}

TEST_F(GltfMaterial, AnIorOfZeroIsInfinite) {
    set_extension("ior", R"({"ior": 0})");
    EXPECT_EQ(load_material().ior, 1e6F);
    EXPECT_THAT(warnings, IsEmpty());
    set_extension("ior", R"({"ior": 0.5})");
    EXPECT_EQ(load_material().ior, 1);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("ior: 0.5 is out of range")));
}

TEST_F(GltfMaterial, SpecularGlossinessReplacesItsFallback) {
    set_extension(
        "pbrSpecularGlossiness",
        R"({"diffuseFactor": [0.1, 0.2, 0.3, 0.4], "specularFactor": [0.04, 0.5, 1], "glossinessFactor": 0.75})");
    const MaterialData data = load_material();
    EXPECT_EQ(data.base_color, glm::vec3(0.1F, 0.2F, 0.3F));
    EXPECT_THAT((std::vector{data.alpha, data.metallic, data.roughness}), ElementsAre(0.4F, 0, 0.25F));
    EXPECT_THAT(glm::dvec3(data.specular_color), is_near({1, 12.5, 25}));
    EXPECT_FALSE(data.base_color_map.texture);
}

TEST_F(GltfMaterial, GlossinessIsBakedIntoARoughnessMap) {
    set_extension("pbrSpecularGlossiness", R"({"glossinessFactor": 0.6, "specularGlossinessTexture": {"index": 0}})");
    const MaterialData data = load_material();
    EXPECT_EQ(data.specular_color_map.texture.image(), picture);
    EXPECT_EQ(data.roughness, 1);
    EXPECT_EQ(data.metallic_roughness_map.texture.image().at(0, 0).g, 102);
    EXPECT_EQ(data.metallic_roughness_map.texture.image().at(1, 0).g, 251);
    std::filesystem::remove(folder / "square.png");
    EXPECT_FLOAT_EQ(load_material().roughness, 0.4F);
    EXPECT_THAT(warnings, ElementsAre(StartsWith("images[0]: ")));
}

TEST_F(GltfMaterial, ATextureTransformOverridesTheUvSet) {
    set("/extensionsRequired", R"(["KHR_texture_transform"])");
    set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
        R"({"offset": [1, 2], "rotation": -0.7853981633974483, "scale": [3, 4], "texCoord": 1})");
    const TextureMap map = load_material().base_color_map;
    EXPECT_EQ(map.offset, glm::vec2(1, 2));
    EXPECT_EQ(map.rotation, -45);
    EXPECT_EQ(map.scale, glm::vec2(3, 4));
    EXPECT_EQ(map.uv_set, 1);
}

TEST_F(GltfMaterial, UsesAnyTwoUvSets) {
    for (int number = 0; number < 4; ++number) {
        set(fmt::format("/meshes/0/primitives/0/attributes/TEXCOORD_{}", number),
            add_accessor(packed(std::vector(8, static_cast<float>(number))),
                         R"("componentType": 5126, "type": "VEC2", "count": 4)"));
    }
    const auto sets_read = [&](int color, int occlusion) {
        set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", std::to_string(color));
        set("/materials/0/occlusionTexture", fmt::format(R"({{"index": 0, "texCoord": {}}})", occlusion));
        const MeshInstance instance = load_instance();
        const auto read_by = [&](const TextureMap& map) {
            return (map.uv_set == 0 ? state_of(instance.mesh).uv0 : state_of(instance.mesh).uv1).at(0).x;
        };
        const MaterialData& data = instance.material.data();
        return glm::ivec2(read_by(data.base_color_map), read_by(data.occlusion_map));
    };
    for (int pair = 0; pair < 16; ++pair) {
        EXPECT_EQ(sets_read(pair / 4, pair % 4), glm::ivec2(pair / 4, pair % 4));
        EXPECT_THAT(warnings, IsEmpty());
    }
    set("/materials/0/normalTexture", R"({"index": 0, "texCoord": 1})");
    EXPECT_EQ(sets_read(3, 2), glm::ivec2(3, 3));
    EXPECT_THAT(warnings, ElementsAre(StartsWith("materials[0].occlusionTexture.texCoord: a material can use two")));
}

TEST_F(GltfMaterial, Ktx2NeedsAFallbackImage) {
    set("/extensionsRequired", R"(["KHR_texture_basisu"])");
    set("/images/1/uri", R"("square.ktx2")");
    set("/textures/0/extensions/KHR_texture_basisu/source", "1");
    EXPECT_EQ(load_material().base_color_map.texture.image(), picture);
    EXPECT_THAT(warnings, IsEmpty());
    set("/textures/0/source", "null");
    EXPECT_THAT(load_error(),
                AllOf(StartsWith("textures[0]: "), HasSubstr("KHR_texture_basisu"), HasSubstr("convert")));
    set("/extensionsRequired", "[]");
    EXPECT_FALSE(load_material().base_color_map.texture);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("KHR_texture_basisu")));
}

TEST_F(GltfMaterial, AVariantReplacesTheMaterialsThatItMaps) {
    settings.variant = "red";
    EXPECT_EQ(load_error(), R"(there is no variant "red"; the file has none)");
    set("/extensions/KHR_materials_variants/variants", R"([{"name": "blue"}, {"name": "red"}])");
    set("/materials", R"([{"name": "plain"}, {"name": "paint"}])");
    set("/meshes/0/primitives/0/extensions/KHR_materials_variants/mappings", R"([{"material": 1, "variants": [1]}])");
    EXPECT_THAT(load().variants, ElementsAre("blue", "red"));
    EXPECT_EQ(load_material().name, "paint");
    for (const char* unmapped : {"", "blue"}) {
        settings.variant = unmapped;
        EXPECT_EQ(load_material().name, "plain");
    }
    settings.variant = "green";
    EXPECT_EQ(load_error(), R"(there is no variant "green"; the file has "blue", "red")");
}

TEST_F(GltfMaterial, ASceneIsChosenByNameBeforeIndex) {
    set("/nodes", R"([{"name": "a"}, {"name": "b"}, {"name": "c"}])");
    set("/scenes", R"([{"nodes": [0]}, {"name": "night", "nodes": [1]}, {"name": "1", "nodes": [2]}])");
    set("/scene", "1");
    for (const auto& [scene, node] : {std::pair{"", "b"}, {"0", "a"}, {"night", "b"}, {"1", "c"}, {"2", "c"}}) {
        settings.scene = scene;
        EXPECT_EQ(load().nodes.at(0).name, node);
    }
    EXPECT_THAT(load().scenes, ElementsAre("0", "night", "1"));
    settings.scene = "3";
    EXPECT_EQ(load_error(), R"(there is no scene "3"; the file has "0", "night", "1")");
}

TEST_F(GltfMaterial, ExtrasReachTheUser) {
    set("/extras", R"({"level": 3})");
    set("/materials/0/extras", R"("wood")");
    set("/meshes/0/extras", "[1, 2]");
    set("/nodes", R"([{"mesh": 0, "children": [1, 2]}, {"mesh": 0, "extras": {"door": true}}, {}])");
    const Model model = load();
    EXPECT_EQ(model.extras, R"({"level":3})");
    EXPECT_EQ(model.nodes.at(0).meshes.at(0).material.data().extras, R"("wood")");
    EXPECT_EQ(model.nodes.at(0).extras, "[1,2]");
    EXPECT_EQ(model.nodes.at(1).extras, R"({"door":true})");
    EXPECT_EQ(model.nodes.at(2).extras, "");
}

} // namespace
} // namespace gloam::test
