// What is said of a glTF file that is broken, or that asks for more than the reader has.

#include "io/sample.h"
#include "scene/matchers.h"
#include "scene/property.h"

#include <cmath>

namespace gloam::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Fault {
    const char* pointer;
    const char* value;
    const char* message; ///< How it starts, after the file's name.
};

class GltfFault : public Sample {
public:
    void expect_errors(std::initializer_list<Fault> faults) {
        const std::string sound = json;
        for (const Fault& fault : faults) {
            set(fault.pointer, fault.value);
            EXPECT_THAT(load_error(), StartsWith(fault.message));
            json = sound;
        }
    }

    void expect_warnings(std::initializer_list<Fault> faults) {
        const std::string sound = json;
        for (const Fault& fault : faults) {
            set(fault.pointer, fault.value);
            load();
            EXPECT_THAT(warnings, ElementsAre(StartsWith(fault.message)));
            json = sound;
        }
    }
};

TEST_F(GltfFault, TextCutAnywhereIsTruncated) {
    for (std::size_t length = 1; length < json.size(); length += 7) {
        ASSERT_THAT(load_error("cut.gltf", json.substr(0, length)), AllOf(StartsWith("line "), HasSubstr("truncated")));
    }
}

TEST_F(GltfFault, BinaryCutAnywhereIsTruncated) {
    const std::string whole = glb();
    for (std::size_t length = 1; length < whole.size(); length += length < 32 ? 1 : 7) {
        std::string cut = whole.substr(0, length);
        ASSERT_THAT(load_error("cut.glb", cut), StartsWith("header: the file is truncated"));
        if (length > 12) {
            cut.replace(8, 4, packed<std::uint32_t>({static_cast<std::uint32_t>(length)}));
            ASSERT_THAT(load_error("cut.glb", cut),
                        testing::AnyOf(HasSubstr("is truncated"), HasSubstr("no binary chunk")));
        }
    }
}

TEST_F(GltfFault, AShortOrMissingBufferIsAnError) {
    EXPECT_THAT(load_error("square.gltf", json),
                AllOf(StartsWith("buffers[0].uri: "), HasSubstr("square.bin: cannot read: ")));
    buffer.pop_back();
    EXPECT_EQ(load_error(), R"(buffers[0]: "square.bin" is truncated: it has 139 of its 140 bytes)");
}

TEST_F(GltfFault, OtherFilesAreToldApart) {
    EXPECT_EQ(load_error("a.gltf", ""), "the file is empty");
    EXPECT_EQ(load_error("a.gltf", "\xFF\xFE{"), "the file is UTF-16, but glTF must be UTF-8");
    EXPECT_EQ(load_error("a.gltf", "<html>\n"), R"(this is not a glTF file: it starts with "<html>")");
    EXPECT_EQ(load_error("a.gltf", "{}"), "asset.version: is missing, so this is not a glTF file");
    EXPECT_THAT(load_error("a.glb", glb().replace(4, 1, "\1")), StartsWith("header: this is version 1 "));
    EXPECT_EQ(load_error("a.glb", glb().replace(16, 4, "TEXT")), R"(chunk 0: expected JSON, not "TEXT")");
}

TEST_F(GltfFault, BadJsonGivesItsLineAndColumn) {
    EXPECT_THAT(load_error("a.gltf", "{\r\n \"x\": yes}"), StartsWith("line 2, column 7: this is not valid JSON"));
    EXPECT_EQ(load_error("a.gltf", R"({"x": NaN})"), "line 1, column 7: a number is NaN or infinite");
    EXPECT_EQ(load_error("a.gltf", R"({"x": -Infinity})"), "line 1, column 8: a number is NaN or infinite");
    EXPECT_EQ(load_error("a.gltf", "{\n\n\"x\": 1e999}"), R"(line 3, column 6: the number "1e999" is infinite)");
    EXPECT_THAT(load_error("a.gltf", "{\"x\":" + std::string(100'000, '[')),
                EndsWith("nested deeper than the limit of 128"));
}

TEST_F(GltfFault, EveryReferenceIsChecked) {
    expect_errors({
        {"/scene", "1", "scene: index 1 is out of range for 1 scenes"},
        {"/scenes/0/nodes/0", "1", "scenes[0].nodes[0]: index 1 is out of range for 1 nodes"},
        {"/nodes/0/children", "[7]", "nodes[0].children[0]: index 7 is out of range for 1 nodes"},
        {"/nodes/0/mesh", "1", "nodes[0].mesh: index 1 is out of range for 1 meshes"},
        {"/nodes/0/mesh", "-1", "nodes[0].mesh: expected a whole number"},
        {"/nodes/0/mesh", "0.5", "nodes[0].mesh: expected a whole number"},
        {"/nodes/0/camera", "0", "nodes[0].camera: index 0 is out of range for 0 cameras"},
        {"/nodes/0/extensions/KHR_lights_punctual/light", "0",
         "nodes[0].extensions.KHR_lights_punctual.light: index 0"},
        {"/meshes/0/primitives/0/indices", "4", "meshes[0].primitives[0].indices: index 4 is out of range"},
        {"/meshes/0/primitives/0/material", "1", "meshes[0].primitives[0].material: index 1 is out of range"},
        {"/materials/0/normalTexture/index", "1", "materials[0].normalTexture.index: index 1 is out of range"},
        {"/textures/0/source", "1", "textures[0].source: index 1 is out of range for 1 images"},
        {"/textures/0/sampler", "0", "textures[0].sampler: index 0 is out of range for 0 samplers"},
        {"/images/0/bufferView", "4", "images[0].bufferView: index 4 is out of range for 4 bufferViews"},
        {"/accessors/0/bufferView", "4", "accessors[0].bufferView: index 4 is out of range for 4 bufferViews"},
        {"/bufferViews/0/buffer", "1", "bufferViews[0].buffer: index 1 is out of range for 1 buffers"},
    });
}

TEST_F(GltfFault, SizesAndLayoutsAreCheckedBeforeUse) {
    expect_errors({
        {"/buffers/0/byteLength", "1e12", "buffers[0].byteLength: takes the buffers past the limit of 16 GiB"},
        {"/buffers/0/uri", "null", "buffers[0]: has no uri"},
        {"/buffers/0/uri", R"("data:;base64,AA*A")", "buffers[0].uri: the base64 of the data: URI is truncated or"},
        {"/buffers/0/uri", R"("scheme://square.bin")", R"(buffers[0].uri: "scheme://square.bin" is neither a file's)"},
        {"/bufferViews/3/byteLength", "13", "bufferViews[3]: ends at byte 141 of a buffer that has 140"},
        {"/bufferViews/3/byteOffset", "18446744073709551615", "bufferViews[3].byteOffset: expected a whole number"},
        {"/bufferViews/0/byteStride", "8", "bufferViews[0].byteStride: expected from 12 to 252 bytes, not 8"},
        {"/accessors/0/byteOffset", "1", "accessors[0]: ends at byte 49 of bufferViews[0], which has 48"},
        {"/accessors/0/count", "4294967296", "accessors[0].count: 4294967296 is above the limit"},
        {"/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 1e9})",
         "accessors[0].count: 1000000000 is above the limit of 4194304"},
        {"/accessors/0/type", R"("VEC2")", R"(accessors[0].type: expected VEC3, not "VEC2")"},
        {"/accessors/0/componentType", "5124", "accessors[0].componentType: 5124 is not a component type"},
        {"/accessors/1/count", "3", "meshes[0].primitives[0].attributes.NORMAL: has 3 elements, but POSITION has 4"},
        {"/accessors/3/count", "5", "meshes[0].primitives[0].indices: 5 corners do not make whole triangles"},
        {"/accessors/3/componentType", "5122", "meshes[0].primitives[0].indices: indices must be unsigned"},
        {"/meshes/0/primitives/0/mode", "7", "meshes[0].primitives[0].mode: 7 is not a primitive mode"},
    });
}

TEST_F(GltfFault, SparseIndicesMustRiseWithinTheAccessor) {
    add_view(packed<std::uint8_t>({0, 1, 1, 4}));
    set("/accessors/0/sparse",
        R"({"count": 2, "indices": {"bufferView": 4, "componentType": 5121}, "values": {"bufferView": 1}})");
    expect_errors({
        {"/accessors/0/sparse/count", "5", "accessors[0].sparse.count: 5 is more than the accessor's 4 elements"},
        {"/accessors/0/sparse/indices/byteOffset", "1", "accessors[0].sparse.indices: must increase, but 1 follows 1"},
        {"/accessors/0/sparse/indices/byteOffset", "2", "accessors[0].sparse.indices: index 4 is out of range"},
        {"/accessors/0/sparse/values/byteOffset", "25", "accessors[0].sparse.values: ends at byte 49"},
    });
}

TEST_F(GltfFault, AVertexIndexOutOfRangeIsAnError) {
    buffer.replace(buffer.size() - 2, 2, packed<std::uint16_t>({4}));
    EXPECT_EQ(load_error(), "meshes[0].primitives[0].indices: index 4 is out of range for 4 vertices");
}

TEST_F(GltfFault, VerticesMustBeFinite) {
    buffer.replace(48, 4, packed<float>({HUGE_VALF}));
    EXPECT_EQ(load_error(), "meshes[0].primitives[0].attributes.NORMAL: element 0 is NaN or infinite");
    buffer.replace(24, 4, packed<float>({std::nanf("")}));
    EXPECT_EQ(load_error(), "meshes[0].primitives[0].attributes.POSITION: element 2 is NaN or infinite");
}

TEST_F(GltfFault, NodesMustFormTreesOfFiniteSize) {
    expect_errors({
        {"/nodes/0/children", "[0]", "nodes[0]: is its own ancestor: the nodes form a cycle"},
        {"/nodes", R"([{}, {"children": [2]}, {"children": [1]}])", "nodes[1]: is its own ancestor"},
        {"/nodes", R"([{"children": [1, 1]}, {}])", "nodes[0].children[1]: node 1 is already a child of node 0"},
        {"/nodes/1/children", "[0]", "scenes[0].nodes[0]: node 0 is not a root but a child of node 1"},
        {"/scenes/0/nodes", "[0, 0]", "scenes[0].nodes[1]: node 0 is listed twice"},
        {"/nodes/0/scale", "[1, 1]", "nodes[0].scale: expected 3 numbers, not 2"},
        {"/nodes/0/scale", R"([1, "NaN", 1])", R"(nodes[0].scale[1]: expected a number, not "NaN")"},
        {"/nodes/0/scale", "[1, 1, 1e39]", "nodes[0].scale[2]: expected a number that fits a 32-bit float"},
        {"/nodes/0/rotation", "[0, 0, 0, 0]", "nodes[0].rotation: a quaternion of no length"},
        {"/nodes", R"([{"scale": [1e9, 1, 1], "children": [1]}, {"scale": [1e9, 1, 1]}])",
         "nodes[1]: its position or scale in the world is beyond the limit"},
    });
}

TEST_F(GltfFault, CamerasLightsAndMaterialsMustMakeSense) {
    set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    set("/nodes/0/camera", "0");
    set_light(R"({"type": "point"})");
    expect_errors({
        {"/cameras/0/type", R"("fisheye")", "cameras[0].type: expected perspective or orthographic"},
        {"/cameras/0/perspective/yfov", "45", "cameras[0].perspective: fov: "},
        {"/cameras/0/perspective/znear", "0", "cameras[0].perspective.znear: must be above 0"},
        {"/cameras/0/perspective/zfar", "1", "cameras[0].perspective.zfar: 1 is not beyond znear"},
        {"/extensions/KHR_lights_punctual/lights/0/type", R"("area")",
         "extensions.KHR_lights_punctual.lights[0].type: expected directional, point or spot"},
        {"/extensions/KHR_lights_punctual/lights/0/intensity", "1e30",
         "extensions.KHR_lights_punctual.lights[0]: candela: "},
        {"/materials/0/alphaMode", R"("mask")", "materials[0].alphaMode: expected OPAQUE, MASK or BLEND"},
        {"/materials/0/doubleSided", "1", "materials[0].doubleSided: expected true or false, not 1"},
        {"/materials", "{}", "materials: expected an array, not an object"},
    });
}

TEST_F(GltfFault, WhatIsRequiredAndUnknownIsAnError) {
    expect_errors({
        {"/extensionsRequired", R"(["KHR_lights_punctual", "ACME_fur"])",
         R"(extensionsRequired[1]: the required extension "ACME_fur" is not supported)"},
        {"/asset/version", R"("1.0")", R"(asset.version: this is glTF "1.0")"},
        {"/asset/minVersion", R"("2.1")", R"(asset.minVersion: the file needs glTF "2.1")"},
    });
}

TEST_F(GltfFault, WhatIsLeftOutIsNamed) {
    expect_warnings({
        {"/extensionsUsed", R"(["ACME_fur"])", R"(extensionsUsed[0]: the extension "ACME_fur" is not supported)"},
        {"/meshes/0/primitives/0/targets/0/COLOR_0", "0", "meshes[0].primitives[0].targets[0]: morph targets do not"},
        {"/meshes/0/primitives/0/attributes", "{}", "meshes[0].primitives[0]: has no POSITION"},
        {"/accessors/3/count", "0", "meshes[0].primitives[0]: has no triangles"},
        {"/materials/0/extensions/KHR_materials_volume/attenuationDistance", "0",
         "materials[0].extensions.KHR_materials_volume.attenuationDistance: must be above 0"},
        {"/textures/0", "{}", "materials[0].pbrMetallicRoughness.baseColorTexture: textures[0] has no source"},
        {"/images/0", "{}", "images[0]: has neither a uri nor a bufferView"},
        {"/nodes/0/matrix", "[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]", "nodes[0].matrix: has shear"},
    });
}

TEST_F(GltfFault, AFactorOutOfRangeIsClampedWithAWarning) {
    set("/materials/0/pbrMetallicRoughness/roughnessFactor", "1.5");
    EXPECT_EQ(load_instance().material.data().roughness, 1);
    EXPECT_THAT(warnings,
                ElementsAre("materials[0].pbrMetallicRoughness.roughnessFactor: 1.5 is out of range; using 1"));
}

TEST_F(GltfFault, AMissingOrBrokenTextureWarnsAndIsLeftOut) {
    const auto expect_left_out = [&](const char* cause) {
        const MeshInstance instance = load_instance();
        EXPECT_EQ(instance.mesh.triangle_count(), 2);
        EXPECT_FALSE(instance.material.data().base_color_map.texture);
        EXPECT_THAT(warnings, ElementsAre(AllOf(StartsWith("images[0]: "), HasSubstr("square.png"), HasSubstr(cause))));
    };
    folder.write("square.png", folder.read("square.png").substr(0, 45));
    expect_left_out("PNG: the data is truncated");
    folder.write("square.png", "GIF89a");
    expect_left_out("this is not a PNG, JPEG, WebP, DDS or TGA image");
    std::filesystem::remove(folder / "square.png");
    expect_left_out("cannot read");
}

TEST_F(GltfFault, AFileThatFailsGivesNoWarnings) {
    set("/extensionsUsed", R"(["ACME_fur"])");
    set("/nodes/0/mesh", "1");
    EXPECT_THAT(load_error(), StartsWith("nodes[0].mesh: "));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GltfFault, DamageGivesAModelOrOneLineThatNamesTheFile) {
    set("/images/0", R"({"bufferView": )" + add_view(folder.read("square.png")) + "}");
    const std::string sound = glb();
    check_property(
        [&] {
            std::string damaged = sound;
            for (int remaining = *rc::gen::inRange(1, 4); remaining > 0; --remaining) {
                char& byte = damaged[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, sound.size()))];
                // Another digit keeps the JSON valid, so that the checks behind the parser are reached.
                byte = byte >= '0' && byte <= '9' ? *rc::gen::elementOf(std::string("0123456789"))
                                                  : *rc::gen::resize(100, rc::gen::arbitrary<char>());
            }
            const std::string message = error_of([&] { return load("damaged.glb", damaged); });
            RC_ASSERT(message == "no error" || message.find("damaged.glb: ") != std::string::npos);
            RC_ASSERT(message.find('\n') == std::string::npos);
        },
        1000);
}

} // namespace
} // namespace gloam::test
