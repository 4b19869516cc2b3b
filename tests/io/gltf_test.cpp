// What a sound glTF file becomes.

#include "io/sample.h"
#include "scene/matchers.h"
#include "scene/triangles.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <span>

namespace gloam::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAre;

class Gltf : public Sample {
public:
    void expect_square(const Model& model) {
        const MeshInstance& instance = model.nodes.at(0).meshes.at(0);
        const detail::MeshState& state = state_of(instance.mesh);
        ASSERT_THAT(triangles_of(state), SizeIs(2));
        for (const Triangle& triangle : triangles_of(state)) {
            EXPECT_EQ(area_vector(state, triangle), glm::dvec3(0, 0, 0.5));
        }
        for (std::size_t vertex = 0; vertex < state.positions.size(); ++vertex) {
            EXPECT_EQ(state.uv0.at(vertex), glm::vec2(state.positions[vertex].x, 1 - state.positions[vertex].y));
        }
        EXPECT_EQ(instance.material.data().base_color_map.texture.image(), picture);
        EXPECT_THAT(warnings, IsEmpty());
    }

    void set_attribute(const std::string& name, const std::string& bytes, std::string_view members) {
        set("/meshes/0/primitives/0/attributes/" + name, add_accessor(bytes, members));
    }

    void set_indices(const std::string& bytes, std::string_view members) {
        set("/meshes/0/primitives/0/indices", add_accessor(bytes, members));
    }
};

TEST_F(Gltf, ReadsTextWithFilesBesideIt) {
    const Model model = load();
    expect_square(model);
    EXPECT_EQ(model.name, "square");
    EXPECT_FALSE(model.first_camera);
}

TEST_F(Gltf, ReadsBinaryWithItsImageInsideUnderAnyExtension) {
    set("/images/0", fmt::format(R"({{"bufferView": {}}})", add_view(folder.read("square.png"))));
    std::filesystem::remove(folder / "square.png");
    for (const char* name : {"square.glb", "SQUARE.GLB", "square.gltf"}) {
        expect_square(load(name, glb()));
    }
}

TEST_F(Gltf, ReadsDataUrisWithOrWithoutPadding) {
    set("/bufferViews/3", R"({"buffer": 1, "byteLength": 7})");
    set("/accessors/3/componentType", "5121");
    for (const char* digits : {"AAECAgEDAA==", "AAECAgEDAA"}) {
        set("/buffers/1",
            fmt::format(R"({{"byteLength": 7, "uri": "data:application/gltf-buffer;base64,{}"}})", digits));
        expect_square(load());
    }
}

TEST_F(Gltf, ReadsAFileSavedOnWindows) {
    std::string text = "\xEF\xBB\xBF";
    for (const char character : json + "\n") {
        text += character == '\n' ? "\r\n" : std::string(1, character);
    }
    folder.write("square.bin", buffer);
    expect_square(load("SQUARE.GLTF", text));
}

TEST_F(Gltf, FindsFilesHoweverTheirPathsAreSpelled) {
    const std::vector<std::pair<std::string, std::filesystem::path>> spellings{{"old oak", "old oak"},
                                                                               {"new%20oak", "new oak"},
                                                                               {"100%", "100%"},
                                                                               {"50%25", "50%"},
                                                                               {"un%20escaped", "un%20escaped"},
                                                                               {"a+b #1", "a+b #1"},
                                                                               {R"(.\\maps\\ash)", "maps/ash"},
                                                                               {"maps%5Celm", "maps/elm"},
                                                                               {"maps/../fir", "fir"},
                                                                               {"дуб 木", u8"дуб 木"},
                                                                               {"%E6%9c%A8", u8"木"},
                                                                               {R"(\u68ee)", u8"森"}};
    std::filesystem::create_directory(folder / "maps");
    for (const auto& [uri, stem] : spellings) {
        SCOPED_TRACE(uri);
        set("/buffers/0/uri", fmt::format(R"("{}.BIN")", uri));
        set("/images/0/uri", fmt::format(R"("{}.PNG")", uri));
        folder.write(std::filesystem::path(stem) += ".BIN", buffer);
        save_image((folder / stem) += ".PNG", picture);
        const Model model = load(u8"größe 光.gltf", json);
        expect_square(model);
        EXPECT_EQ(model.name, "größe 光");
    }
}

TEST_F(Gltf, KeepsTheWindingOfListsStripsAndFans) {
    set_indices(packed<std::uint32_t>({0, 1, 2, 2, 1, 3}), R"("componentType": 5125, "type": "SCALAR", "count": 6.0)");
    expect_square(load());
    set("/meshes/0/primitives/0/mode", "6");
    set_indices(packed<std::uint8_t>({0, 1, 3, 2}), R"("componentType": 5121, "type": "SCALAR", "count": 4)");
    expect_square(load());
    set("/meshes/0/primitives/0/mode", "5");
    set("/meshes/0/primitives/0/indices", "null");
    expect_square(load());
}

TEST_F(Gltf, ReadsInterleavedAndQuantisedAttributes) {
    set("/extensionsRequired", R"(["KHR_mesh_quantization"])");
    set_attribute("POSITION",
                  packed<std::uint8_t>({0, 0, 0, 0, 255, 1, 0, 0, 255, 255, 0, 1, 0, 0, 0, 1, 1, 0, 255, 0}),
                  R"("componentType": 5121, "type": "VEC3", "count": 4)");
    set("/bufferViews/4/byteStride", "5");
    set("/accessors/2",
        R"({"bufferView": 4, "byteOffset": 3, "componentType": 5121, "normalized": true, "type": "VEC2", "count": 4})");
    expect_square(load());
}

TEST_F(Gltf, ScalesSignedIntegersAndGivesColoursAnAlpha) {
    set_attribute("TEXCOORD_1", packed(std::vector<std::int16_t>(8, -32768)),
                  R"("componentType": 5122, "normalized": true, "type": "VEC2", "count": 4)");
    set_attribute("COLOR_0", packed(std::vector<std::uint16_t>(12, 13107)),
                  R"("componentType": 5123, "normalized": true, "type": "VEC3", "count": 4)");
    const Mesh mesh = load_instance().mesh;
    EXPECT_EQ(state_of(mesh).uv1, std::vector(4, glm::vec2(-1)));
    EXPECT_EQ(state_of(mesh).colors, std::vector(4, glm::vec4(0.2F, 0.2F, 0.2F, 1)));
}

TEST_F(Gltf, LaysSparseValuesOverDataOrZeros) {
    const std::string indices = add_view(packed<std::uint16_t>({1, 2}));
    const std::string values = add_view(packed<float>({5, 0, 0, 0, 7, 0}));
    set("/accessors/0/sparse", fmt::format(R"({{"count": 2, "indices": {{"bufferView": {}, "componentType": 5123}},
                         "values": {{"bufferView": {}}}}})",
                                           indices, values));
    EXPECT_THAT(state_of(load_instance().mesh).positions,
                UnorderedElementsAre(glm::vec3(0), glm::vec3(5, 0, 0), glm::vec3(0, 7, 0), glm::vec3(1, 1, 0)));
    set("/accessors/0/bufferView", "null");
    EXPECT_THAT(state_of(load_instance().mesh).positions,
                UnorderedElementsAre(glm::vec3(0), glm::vec3(5, 0, 0), glm::vec3(0, 7, 0), glm::vec3(0)));
}

TEST_F(Gltf, TakesOnlyTheVerticesThatAPrimitiveUses) {
    set("/accessors/3/byteOffset", "6");
    set("/accessors/3/count", "3");
    EXPECT_THAT(state_of(load_instance().mesh).positions,
                UnorderedElementsAre(glm::vec3(0, 1, 0), glm::vec3(1, 0, 0), glm::vec3(1, 1, 0)));
}

TEST_F(Gltf, TakesTangentsFromTheFileOrElseTheNormalMapsUvSet) {
    set_attribute("TEXCOORD_1", packed<float>({0, 0, 0, 1, 1, 0, 1, 1}),
                  R"("componentType": 5126, "type": "VEC2", "count": 4)");
    EXPECT_EQ(state_of(load_instance().mesh).tangents, std::vector(4, glm::vec4(1, 0, 0, 1)));
    set("/materials/0/normalTexture", R"({"index": 0, "texCoord": 1})");
    EXPECT_EQ(state_of(load_instance().mesh).tangents, std::vector(4, glm::vec4(0, 1, 0, 1)));
    set_attribute("TANGENT", packed(std::vector(4, glm::vec4(-1, 0, 0, -1))),
                  R"("componentType": 5126, "type": "VEC4", "count": 4)");
    EXPECT_EQ(state_of(load_instance().mesh).tangents, std::vector(4, glm::vec4(-1, 0, 0, -1)));
}

std::vector<std::string> outline(const Model& model) {
    std::vector<std::string> paths;
    paths.reserve(model.nodes.size());
    for (const ModelNode& node : model.nodes) {
        paths.push_back(node.parent ? paths.at(*node.parent) + "/" + node.name : node.name);
    }
    return paths;
}

TEST_F(Gltf, ListsTheDefaultSceneWithParentsFirst) {
    set("/nodes", R"([{"name": "leaf"}, {"name": "bough", "children": [0]}, {"name": "stone"},
                      {"name": "木", "children": [1, 4]}, {"name": "root"}])");
    set("/scenes", R"([{"nodes": [2]}, {"nodes": [3]}])");
    EXPECT_THAT(outline(load()), ElementsAre("stone"));
    set("/scene", "1");
    EXPECT_THAT(outline(load()), ElementsAre("木", "木/bough", "木/bough/leaf", "木/root"));
    set("/scene", "null");
    set("/scenes", "null");
    EXPECT_THAT(outline(load()), ElementsAre("stone", "木", "木/bough", "木/bough/leaf", "木/root"));
}

TEST_F(Gltf, ReadsAChainOfNodesTooDeepForRecursion) {
    constexpr std::size_t depth = 50'000;
    std::string nodes;
    for (std::size_t child = 1; child < depth; ++child) {
        nodes += fmt::format(R"({{"children": [{}]}},)", child);
    }
    const Model model = load("chain.gltf", R"({"asset": {"version": "2.0"}, "nodes": [)" + nodes + "{}]}");
    ASSERT_EQ(model.nodes.size(), depth);
    EXPECT_EQ(model.nodes.back().parent, depth - 2);
}

TEST_F(Gltf, ReadsRotationsAsXyzwAndPositionsAsDoubles) {
    set("/nodes/0", R"({"translation": [6378137.001, 0, 0], "rotation": [0, 0, 1, 1], "scale": [2, 3, 4]})");
    const glm::dvec3 moved = load().nodes.at(0).transform.matrix() * glm::dvec4(1);
    EXPECT_THAT(moved, is_near({6378134.001, 2, 4}));
}

TEST_F(Gltf, RebuildsMatricesThatMirrorOrFlatten) {
    for (const glm::vec3& scale : {glm::vec3(1, 2, 3), glm::vec3(-1, 1, 1), glm::vec3(-3, -2, -1), glm::vec3(2, 0, 1),
                                   glm::vec3(0, 0, 5), glm::vec3(0)}) {
        const glm::dmat4 matrix = Transform{.position = {7, 8, 9}, .rotation = {1, 2, 3, 4}, .scale = scale}.matrix();
        set("/nodes/0/matrix", fmt::format("{}", std::span(glm::value_ptr(matrix), 16)));
        const glm::dmat4 rebuilt = load().nodes.at(0).transform.matrix();
        for (int column = 0; column < 4; ++column) {
            EXPECT_THAT(glm::dvec3(rebuilt[column]), is_near(matrix[column]));
        }
        EXPECT_THAT(warnings, IsEmpty());
    }
}

TEST_F(Gltf, SharesGeometryMaterialsAndImages) {
    set("/scenes/0/nodes", "[0, 1, 2]");
    set("/nodes", R"([{"mesh": 0}, {"mesh": 0}, {"mesh": 1}])");
    set("/meshes/1/primitives/0",
        R"({"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 1})");
    set("/materials/1/emissiveTexture/index", "1");
    set("/textures/1/source", "1");
    set("/images/1/uri", R"("square.png")");
    const Model model = load();
    const auto instance = [&](std::size_t node) { return model.nodes.at(node).meshes.at(0); };
    EXPECT_EQ(instance(0).material, instance(1).material);
    EXPECT_NE(instance(0).material, instance(2).material);
    EXPECT_EQ(instance(0).mesh, instance(2).mesh);
    EXPECT_EQ(instance(0).material.data().base_color_map.texture, instance(2).material.data().emission_map.texture);
}

TEST_F(Gltf, APrimitiveWithNoMaterialIsRoughWhiteMetal) {
    set("/meshes/0/primitives/0/material", "null");
    const MaterialData data = load_instance().material.data();
    EXPECT_EQ(data.base_color, glm::vec3(1));
    EXPECT_THAT((std::vector{data.alpha, data.metallic, data.roughness, data.specular}), Each(1));
    EXPECT_EQ(data.emission, glm::vec3(0));
    EXPECT_EQ(data.alpha_mode, AlphaMode::opaque);
    EXPECT_FALSE(data.two_sided);
}

TEST_F(Gltf, ReadsEveryFactorOfAMaterial) {
    set("/extensionsUsed", R"(["KHR_materials_specular", "KHR_materials_emissive_strength"])");
    set("/materials/0", R"({
        "name": "leaf", "alphaMode": "MASK", "alphaCutoff": 0.3, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.6, "roughnessFactor": 0.7},
        "normalTexture": {"index": 0, "scale": -2}, "occlusionTexture": {"index": 0, "strength": 0.8},
        "extensions": {"KHR_materials_specular": {"specularFactor": 0.9, "specularColorFactor": [1, 2, 3]},
                       "KHR_materials_emissive_strength": {"emissiveStrength": 400}}})");
    const MaterialData data = load_instance().material.data();
    EXPECT_EQ(data.name, "leaf");
    EXPECT_EQ(data.base_color, glm::vec3(0.1F, 0.2F, 0.3F));
    EXPECT_THAT((std::vector{data.alpha_cutoff, data.alpha, data.metallic, data.roughness, data.occlusion_strength,
                             data.specular, data.normal_scale}),
                ElementsAre(0.3F, 0.4F, 0.6F, 0.7F, 0.8F, 0.9F, -2));
    EXPECT_EQ(data.specular_color, glm::vec3(1, 2, 3));
    EXPECT_EQ(data.emission, glm::vec3(400, 200, 0));
    EXPECT_EQ(data.alpha_mode, AlphaMode::mask);
    EXPECT_TRUE(data.two_sided);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Gltf, PutsEachTextureInItsOwnMap) {
    const std::vector<std::pair<std::string, TextureMap MaterialData::*>> maps{
        {"pbrMetallicRoughness/baseColorTexture", &MaterialData::base_color_map},
        {"pbrMetallicRoughness/metallicRoughnessTexture", &MaterialData::metallic_roughness_map},
        {"extensions/KHR_materials_specular/specularTexture", &MaterialData::specular_map},
        {"extensions/KHR_materials_specular/specularColorTexture", &MaterialData::specular_color_map},
        {"extensions/KHR_materials_clearcoat/clearcoatTexture", &MaterialData::clearcoat_map},
        {"extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture", &MaterialData::clearcoat_roughness_map},
        {"extensions/KHR_materials_clearcoat/clearcoatNormalTexture", &MaterialData::clearcoat_normal_map},
        {"extensions/KHR_materials_anisotropy/anisotropyTexture", &MaterialData::anisotropy_map},
        {"extensions/KHR_materials_sheen/sheenColorTexture", &MaterialData::sheen_color_map},
        {"extensions/KHR_materials_sheen/sheenRoughnessTexture", &MaterialData::sheen_roughness_map},
        {"extensions/KHR_materials_transmission/transmissionTexture", &MaterialData::transmission_map},
        {"extensions/KHR_materials_volume/thicknessTexture", &MaterialData::thickness_map},
        {"extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture", &MaterialData::base_color_map},
        {"emissiveTexture", &MaterialData::emission_map},
        {"normalTexture", &MaterialData::normal_map},
        {"occlusionTexture", &MaterialData::occlusion_map}};
    for (const auto& [place, filled] : maps) {
        set("/materials/0", "{}");
        set("/materials/0/" + place, R"({"index": 0})");
        const MaterialData data = load_instance().material.data();
        for (const auto& [other_place, map] : maps) {
            EXPECT_EQ(static_cast<bool>((data.*map).texture), map == filled) << place << ", " << other_place;
        }
    }
}

TEST_F(Gltf, ReadsSamplers) {
    set("/samplers", R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])");
    set("/textures/0/sampler", "0");
    set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", "1");
    const TextureMap map = load_instance().material.data().base_color_map;
    EXPECT_EQ(map.wrap_u, TextureWrap::clamp);
    EXPECT_EQ(map.wrap_v, TextureWrap::mirror);
    EXPECT_EQ(map.filter, TextureFilter::nearest);
    EXPECT_EQ(map.uv_set, 1);
}

TEST_F(Gltf, ReadsCamerasAndFindsTheFilesFirst) {
    set("/cameras", R"([{"name": "front", "type": "perspective", "perspective": {"yfov": 0.7853982, "znear": 0.5}},
        {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 9}}])");
    set("/nodes", R"([{"camera": 1}, {"camera": 0}])");
    set("/scenes/0/nodes", "[0, 1]");
    const Model model = load();
    EXPECT_EQ(model.first_camera, 1);
    EXPECT_EQ(model.nodes.at(1).name, "front");
    EXPECT_EQ(model.nodes.at(0).name, "1");
    const Lens perspective = model.nodes.at(1).lens.value();
    EXPECT_FLOAT_EQ(perspective.fov, 45);
    EXPECT_EQ(perspective.near_plane, 0.5F);
    EXPECT_FALSE(perspective.far_plane || perspective.orthographic_height);
    const Lens parallel = model.nodes.at(0).lens.value();
    EXPECT_EQ(parallel.orthographic_height, 6);
    EXPECT_EQ(parallel.far_plane, 9);
}

TEST_F(Gltf, ADirectionalLightIsASunOfNoSize) {
    set_light(R"({"type": "directional", "color": [1, 0.5, 0], "intensity": 90000})");
    const Sun sun = load().nodes.at(0).sun.value();
    EXPECT_EQ(sun.direction, glm::vec3(0, 0, -1));
    EXPECT_EQ(sun.color, glm::vec3(1, 0.5F, 0));
    EXPECT_EQ(sun.lux, 90'000);
    EXPECT_EQ(sun.angular_diameter, 0);
    EXPECT_TRUE(sun.casts_shadows);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Gltf, ReadsPointLights) {
    set_light(R"({"type": "point"})");
    const PointLight plain = load().nodes.at(0).point_light.value();
    EXPECT_EQ(plain.candela, 1);
    EXPECT_FALSE(plain.range);
    set_light(R"({"type": "point", "intensity": 40, "range": 6})");
    const PointLight lamp = load().nodes.at(0).point_light.value();
    EXPECT_EQ(lamp.candela, 40);
    EXPECT_EQ(lamp.range, 6);
}

TEST_F(Gltf, ReadsSpotConesUpToARightAngle) {
    set_light(R"({"type": "spot", "spot": {}})");
    EXPECT_FLOAT_EQ(load().nodes.at(0).spot_light.value().outer_angle, 45);
    set_light(R"({"type": "spot", "spot": {"innerConeAngle": 0.5235988, "outerConeAngle": 1.5707963705062866}})");
    const SpotLight spot = load().nodes.at(0).spot_light.value();
    EXPECT_EQ(spot.direction, glm::vec3(0, 0, -1));
    EXPECT_FLOAT_EQ(spot.inner_angle, 30);
    EXPECT_FLOAT_EQ(spot.outer_angle, 90);
    EXPECT_THAT(warnings, IsEmpty());
}

} // namespace
} // namespace gloam::test
