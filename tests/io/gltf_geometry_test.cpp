// Compressed geometry, instances, points and lines.

#include "io/damage.h"
#include "io/sample.h"
#include "scene/triangles.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include <cmath>
#include <numbers>

namespace gloam::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

constexpr std::array<glm::vec3, 4> square{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}};
constexpr std::array<unsigned, 6> square_indices{0, 1, 2, 2, 1, 3};

/// The square, with attribute 0 for positions and 1 for colours that are a fifth of them.
std::string draco_square(draco::MeshEncoderMethod method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    for (unsigned face = 0; face < 2; ++face) {
        const auto corner = [&](unsigned index) { return square[square_indices[(3 * face) + index]]; };
        const std::array points{corner(0), corner(1), corner(2)};
        const std::array<glm::u8vec3, 3> tints{points[0] * 51.0F, points[1] * 51.0F, points[2] * 51.0F};
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), points.data(), &points[1], &points[2]);
        builder.SetAttributeValuesForFace(colors, draco::FaceIndex(face), tints.data(), &tints[1], &tints[2]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer stream;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &stream).ok());
    return {stream.data(), stream.size()};
}

template <class Encode, class... Arguments>
std::string encoded(Encode encode, Arguments... arguments) {
    std::vector<unsigned char> bytes(1 << 16);
    bytes.resize(encode(bytes.data(), bytes.size(), arguments...));
    return packed(bytes);
}

double volume_of(const Mesh& mesh) {
    const detail::MeshState& state = state_of(mesh);
    double volume = 0;
    for (const Triangle& triangle : triangles_of(state)) {
        volume += glm::dot(area_vector(state, triangle), glm::dvec3(state.positions[triangle[0]])) / 3;
    }
    return volume;
}

class GltfGeometry : public Sample {
public:
    Mesh load_square() {
        Mesh mesh = load_instance().mesh;
        EXPECT_THAT(triangles_of(state_of(mesh)), SizeIs(2));
        for (const Triangle& triangle : triangles_of(state_of(mesh))) {
            EXPECT_EQ(area_vector(state_of(mesh), triangle), glm::dvec3(0, 0, 0.5));
        }
        EXPECT_THAT(warnings, IsEmpty());
        return mesh;
    }

    void use_draco(const std::string& stream) {
        set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
        set("/accessors/0/bufferView", "null");
        set("/accessors/3/bufferView", "null");
        set("/accessors/4", R"({"componentType": 5121, "normalized": true, "type": "VEC3", "count": 4})");
        set("/meshes/0/primitives/0/attributes", R"({"POSITION": 0, "NORMAL": 1, "COLOR_0": 4})");
        set(draco_pointer, R"({"attributes": {"POSITION": 0, "COLOR_0": 1}, "bufferView": )" + add_view(stream) + "}");
    }

    /// Moves a buffer view to a buffer that has no data.
    void use_meshopt(int view, const std::string& stream, std::string_view members) {
        set("/extensionsRequired", fmt::format(R"(["{}"])", meshopt_name));
        set("/buffers/1", R"({"byteLength": 140})");
        set(fmt::format("/bufferViews/{}/buffer", view), "1");
        set(meshopt_pointer(view), fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, {}}})",
                                               buffer.size(), stream.size(), members));
        add_view(stream);
    }

    void use_meshopt_for_square() {
        use_meshopt(0, encoded(meshopt_encodeVertexBuffer, square.data(), square.size(), sizeof(glm::vec3)),
                    R"("mode": "ATTRIBUTES", "byteStride": 12, "count": 4)");
        use_meshopt(3, encoded(meshopt_encodeIndexBuffer<unsigned>, square_indices.data(), square_indices.size()),
                    R"("mode": "TRIANGLES", "byteStride": 2, "count": 6)");
    }

    [[nodiscard]] std::string meshopt_pointer(int view) const {
        return fmt::format("/bufferViews/{}/extensions/{}", view, meshopt_name);
    }

    std::string meshopt_name = "EXT_meshopt_compression";
    std::string draco_pointer = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression";
    std::string instancing_pointer = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
};

TEST_F(GltfGeometry, ReadsDracoBesidePlainAttributes) {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        use_draco(draco_square(method));
        const Mesh mesh = load_square();
        const detail::MeshState& state = state_of(mesh);
        EXPECT_EQ(state.normals, std::vector(4, glm::vec3(0, 0, 1)));
        for (std::size_t vertex = 0; vertex < state.positions.size(); ++vertex) {
            EXPECT_EQ(state.colors.at(vertex), glm::vec4(state.positions[vertex] * 0.2F, 1));
        }
    }
}

TEST_F(GltfGeometry, DracoMustMatchItsAccessors) {
    const std::string place = "meshes[0].primitives[0].extensions.KHR_draco_mesh_compression";
    const std::string stream = draco_square(draco::MESH_SEQUENTIAL_ENCODING);
    use_draco(stream.substr(0, stream.size() - 9));
    EXPECT_EQ(load_error(), place + ": the compressed data is truncated or damaged");
    use_draco(stream);
    set(draco_pointer + "/attributes/COLOR_0", "9");
    EXPECT_EQ(load_error(), place + ".attributes.COLOR_0: the compressed data has no attribute 9 of 3 numbers");
    // The count of triangles follows a header of 11 bytes.
    use_draco(std::string(stream).replace(11, 1, "\x80\x80\x80\x40"));
    EXPECT_THAT(load_error(), StartsWith(place + ": holds 134217728 triangles and 4 vertices, but the accessors"));
    set("/accessors/3/count", "402653184");
    EXPECT_EQ(load_error(), place + ": the compressed data is truncated or damaged");
}

TEST_F(GltfGeometry, ReadsMeshoptUnderEitherName) {
    const std::string plain = json;
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        json = plain;
        meshopt_name = name;
        use_meshopt_for_square();
        load_square();
    }
    use_meshopt(3, encoded(meshopt_encodeIndexSequence<unsigned>, square_indices.data(), square_indices.size()),
                R"("mode": "INDICES", "byteStride": 2, "count": 6)");
    set("/buffers/1", R"({"byteLength": 140, "uri": "absent.bin",
                          "extensions": {"KHR_meshopt_compression": {"fallback": true}}})");
    load_square();
}

TEST_F(GltfGeometry, UndoesMeshoptFilters) {
    const std::vector normals(4, glm::vec4(0, -1, 0, 0));
    std::array<glm::i8vec4, 4> folded{};
    meshopt_encodeFilterOct(folded.data(), 4, 4, 8, &normals[0].x);
    set("/bufferViews/1", R"({"byteLength": 16, "byteStride": 4})");
    set("/accessors/1", R"({"bufferView": 1, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 4})");
    use_meshopt(1, encoded(meshopt_encodeVertexBuffer, folded.data(), folded.size(), sizeof(folded[0])),
                R"("mode": "ATTRIBUTES", "filter": "OCTAHEDRAL", "byteStride": 4, "count": 4)");
    std::array<glm::uvec3, 4> scaled{};
    meshopt_encodeFilterExp(scaled.data(), 4, 12, 15, &square[0].x, meshopt_EncodeExpSeparate);
    use_meshopt(0, encoded(meshopt_encodeVertexBuffer, scaled.data(), scaled.size(), sizeof(scaled[0])),
                R"("mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "byteStride": 12, "count": 4)");
    const Mesh mesh = load_square();
    EXPECT_THAT(state_of(mesh).normals, Each(glm::vec3(0, -1, 0)));
}

TEST_F(GltfGeometry, MeshoptArgumentsAreChecked) {
    use_meshopt_for_square();
    const std::string sound = json;
    const auto error_with = [&](int view, const char* member, const char* value) {
        json = sound;
        set(meshopt_pointer(view) + member, value);
        return load_error();
    };
    EXPECT_THAT(error_with(0, "/mode", R"("ZIP")"), HasSubstr(R"(mode: "ZIP" is not known)"));
    EXPECT_THAT(error_with(0, "/filter", R"("QUATERNION")"), HasSubstr("12 does not suit mode ATTRIBUTES with filter"));
    EXPECT_THAT(error_with(3, "/byteStride", "3"), HasSubstr("3 does not suit mode TRIANGLES"));
    EXPECT_THAT(error_with(3, "/count", "5"), HasSubstr("5 corners do not make whole triangles"));
    EXPECT_THAT(error_with(0, "/byteLength", "5"), HasSubstr("truncated or damaged"));
    EXPECT_THAT(error_with(0, "/byteOffset", "999"), HasSubstr("of a buffer that has"));
    EXPECT_THAT(error_with(0, "/count", "1e9"), HasSubstr("are not the view's 48 bytes"));
    set("/bufferViews/0/byteLength", "12e9");
    EXPECT_THAT(load_error(), HasSubstr("truncated or damaged"));
    set("/bufferViews/0/byteLength", "24e9");
    EXPECT_THAT(load_error(), HasSubstr("past the limit of 16 GiB"));
}

TEST_F(GltfGeometry, CompressedFilesSurviveDamage) {
    const std::string plain = json;
    use_meshopt_for_square();
    expect_to_survive_damage(glb(), 500, [&](const std::string& file) { return load("damaged.glb", file); });
    json = plain;
    const std::string stream = draco_square(draco::MESH_EDGEBREAKER_ENCODING);
    use_draco(stream);
    expect_to_survive_damage(stream, 300, [&](const std::string& damaged) {
        buffer.replace(buffer.size() - stream.size(), stream.size(), damaged);
        return load();
    });
}

TEST_F(GltfGeometry, InstancesBecomeChildrenThatShareTheMesh) {
    set("/extensionsRequired", R"(["EXT_mesh_gpu_instancing"])");
    set(instancing_pointer, R"({"TRANSLATION": 0, "SCALE": 1, "_ID": 3})");
    set(instancing_pointer + "/ROTATION",
        add_accessor(packed(std::vector(4, glm::i8vec4(0, 127, 0, 0))),
                     R"("componentType": 5120, "normalized": true, "type": "VEC4", "count": 4)"));
    const Model model = load();
    ASSERT_THAT(model.nodes, SizeIs(5));
    EXPECT_THAT(model.nodes[0].meshes, IsEmpty());
    for (std::size_t copy = 0; copy < square.size(); ++copy) {
        const ModelNode& node = model.nodes[copy + 1];
        EXPECT_EQ(node.parent, 0);
        EXPECT_EQ(node.meshes.at(0).mesh, model.nodes[1].meshes.at(0).mesh);
        EXPECT_EQ(node.transform.position, glm::dvec3(square[copy]));
        EXPECT_EQ(node.transform.rotation.y, 1);
        EXPECT_EQ(node.transform.scale, glm::vec3(0, 0, 1));
    }
}

TEST_F(GltfGeometry, InstancesAreCountedBeforeTheyAreMade) {
    set("/accessors/4", R"({"componentType": 5126, "type": "VEC3", "count": 3000000})");
    set(instancing_pointer, R"({"TRANSLATION": 0, "SCALE": 4})");
    EXPECT_THAT(load_error(), HasSubstr("SCALE: has 3000000 elements, but the other attributes have 4"));
    set(instancing_pointer, R"({"SCALE": 4})");
    set("/nodes/1", R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 4}}}})");
    set("/scenes/0/nodes", "[0, 1]");
    EXPECT_THAT(load_error(), HasSubstr("past the limit of 4194304 instances"));
}

TEST_F(GltfGeometry, PointsAndLinesBecomeSolidsThatFaceOutward) {
    set("/meshes/0/primitives/0/indices", "null");
    const double diagonal = std::numbers::sqrt2;
    const double point = 4 * std::pow(diagonal / 100, 3) / 3;
    const double section = 3 * std::numbers::sqrt3 * std::pow(diagonal / 400, 2) / 4;
    const std::array volumes{4 * point, 2 * section, (2 + (2 * diagonal)) * section, (2 + diagonal) * section};
    for (std::size_t mode = 0; mode < volumes.size(); ++mode) {
        set("/meshes/0/primitives/0/mode", std::to_string(mode));
        const MeshInstance instance = load_instance();
        EXPECT_NEAR(volume_of(instance.mesh) / volumes[mode], 1, 1e-3) << "mode " << mode;
        EXPECT_FALSE(instance.material.data().unlit);
        EXPECT_THAT(warnings, IsEmpty());
    }
}

TEST_F(GltfGeometry, APointIsSizedByItsWholeMeshAndUnlitWithoutNormals) {
    set("/accessors/0/min", "[0, 0, 0]");
    set("/accessors/0/max", "[1, 1, 0]");
    set("/accessors/4", R"({"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 1})");
    set("/meshes/0/primitives/1", R"({"mode": 0, "attributes": {"POSITION": 4}, "material": 0})");
    const std::vector<MeshInstance> meshes = load().nodes.at(0).meshes;
    EXPECT_THAT(meshes.at(1).mesh.bounds().max, is_near(glm::dvec3(std::numbers::sqrt2 / 100)));
    EXPECT_THAT((std::array{meshes[0].material.data().unlit, meshes[1].material.data().unlit}),
                ElementsAre(false, true));
}

} // namespace
} // namespace gloam::test
