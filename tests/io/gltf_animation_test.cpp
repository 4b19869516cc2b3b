// Skins, morph targets and clips.

#include "io/damage.h"
#include "io/sample.h"
#include "scene/triangles.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace gloam::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

class GltfAnimation : public Sample {
public:
    std::string add_floats(const std::vector<float>& numbers, const char* type, std::size_t width) {
        return add_accessor(packed(numbers), fmt::format(R"("componentType": 5126, "type": "{}", "count": {})", type,
                                                         numbers.size() / width));
    }

    void set_joints(int number, glm::u8vec4 joints, glm::u8vec4 weights) {
        set(fmt::format("/meshes/0/primitives/0/attributes/JOINTS_{}", number),
            add_accessor(packed(std::vector(4, joints)), R"("componentType": 5121, "type": "VEC4", "count": 4)"));
        set(fmt::format("/meshes/0/primitives/0/attributes/WEIGHTS_{}", number),
            add_accessor(packed(std::vector(4, weights)),
                         R"("componentType": 5121, "normalized": true, "type": "VEC4", "count": 4)"));
    }

    /// The model's nodes come in another order than the file's: square, hip, knee.
    void add_skin() {
        set("/nodes",
            R"([{"name": "square", "mesh": 0, "skin": 0}, {"name": "knee"}, {"name": "hip", "children": [1]}])");
        set("/scenes/0/nodes", "[0, 2]");
        set("/skins/0/joints", "[1, 2]");
        set_joints(0, {1, 0, 0, 0}, {255, 0, 0, 0});
    }

    void add_targets() {
        const std::string lift = add_floats(std::vector(12, 2.0F), "VEC3", 3);
        set("/meshes/0/primitives/0/targets", fmt::format(R"([{{"POSITION": {0}}}, {{"NORMAL": {0}}}])", lift));
    }

    /// The only channel of the first animation, with keys at 0 and 2 seconds.
    void animate(int node, const char* path, const std::string& output, const char* interpolation = "LINEAR") {
        set("/animations/0/samplers/0", fmt::format(R"({{"input": {}, "output": {}, "interpolation": "{}"}})",
                                                    add_floats({0, 2}, "SCALAR", 1), output, interpolation));
        set("/animations/0/channels/0",
            fmt::format(R"({{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}})", node, path));
    }

    Track load_track() { return load().clips.at(0).tracks().at(0); }
};

TEST_F(GltfAnimation, ASkinNamesTheModelsNodes) {
    add_skin();
    EXPECT_EQ(load().nodes.at(0).skin.value().inverse_bind_matrices, std::vector(2, glm::mat4(1)));
    std::vector matrices(2, glm::mat4(1));
    matrices[1][3] = {4, 5, 6, 1};
    set("/skins/0/inverseBindMatrices",
        add_accessor(packed(matrices), R"("componentType": 5126, "type": "MAT4", "count": 2)"));
    const ModelSkin skin = load().nodes.at(0).skin.value();
    EXPECT_THAT(skin.joints, ElementsAre(2, 1));
    EXPECT_EQ(skin.inverse_bind_matrices, matrices);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GltfAnimation, ReadsEverySetOfJoints) {
    add_skin();
    set_joints(0, {1, 0, 0, 200}, {51, 0, 0, 0});
    set_joints(1, {0, 0, 1, 0}, {102, 0, 102, 0});
    const Mesh mesh = load_instance().mesh;
    const std::vector<JointWeights>& sets = state_of(mesh).joint_weights;
    ASSERT_THAT(sets, SizeIs(2));
    EXPECT_THAT(sets[1].joints, Each(glm::u16vec4(0, 0, 1, 0)));
    EXPECT_FLOAT_EQ(sets[0].weights.at(0).x, 0.2F);
    EXPECT_FLOAT_EQ(sets[1].weights.at(0).z, 0.4F);
}

TEST_F(GltfAnimation, JointsOutsideTheSceneComeWithTheirAncestorsAlone) {
    add_skin();
    set("/scenes/0/nodes", "[0]");
    set("/nodes/3", R"({"name": "rig", "mesh": 0, "children": [2, 4], "translation": [0, 7, 0]})");
    set("/nodes/4", R"({"name": "prop"})");
    const Model model = load();
    ASSERT_THAT(model.nodes, SizeIs(4));
    EXPECT_THAT(model.nodes[0].skin.value().joints, ElementsAre(3, 2));
    EXPECT_EQ(model.nodes[3].parent, 2);
    EXPECT_EQ(model.nodes[2].parent, 1);
    EXPECT_EQ(model.nodes[1].transform.position.y, 7);
    EXPECT_THAT(model.nodes[1].meshes, IsEmpty());
}

TEST_F(GltfAnimation, ASkinMustFitItsMesh) {
    add_skin();
    set("/skins/0/joints", "[1]");
    EXPECT_EQ(load_error(), "nodes[0].skin: the mesh uses joint 1, but the skin has 1");
    set("/skins/0/joints", "[1, 3]");
    EXPECT_THAT(load_error(), StartsWith("skins[0].joints[1]: index 3 is out of range"));
    set("/skins/0/joints", "[1, 2]");
    set("/skins/0/inverseBindMatrices", add_floats(std::vector(16, 0.0F), "MAT4", 16));
    EXPECT_EQ(load_error(), "skins[0].inverseBindMatrices: has 1 matrices for 2 joints");
    set("/meshes/0/primitives/0/attributes/WEIGHTS_0", add_floats(std::vector(16, -1.0F), "VEC4", 4));
    EXPECT_EQ(load_error(), "meshes[0].primitives[0].attributes.WEIGHTS_0: element 0 is negative");
    set("/meshes/0/primitives/0/attributes/WEIGHTS_0", "null");
    EXPECT_THAT(load_error(), StartsWith("meshes[0].primitives[0].attributes.WEIGHTS_0: is missing"));
    set("/meshes/0/primitives/0/attributes/JOINTS_0", "null");
    EXPECT_FALSE(load().nodes.at(0).skin);
    EXPECT_THAT(warnings, ElementsAre(StartsWith("nodes[0].skin: the mesh has no JOINTS_0")));
}

TEST_F(GltfAnimation, ReadsMorphTargetsAndTheirNames) {
    add_targets();
    set("/meshes/0/extras/targetNames", R"(["smile", 7, "surplus"])");
    const Mesh mesh = load_instance().mesh;
    EXPECT_THAT(mesh.morph_target_names(), ElementsAre("smile", ""));
    EXPECT_EQ(state_of(mesh).morph_targets.at(0).positions, std::vector(4, glm::vec3(2)));
    EXPECT_EQ(state_of(mesh).morph_targets.at(1).normals, std::vector(4, glm::vec3(2)));
    set("/meshes/0/primitives/0/targets/0/POSITION", add_floats({0, 0, 0}, "VEC3", 3));
    EXPECT_EQ(load_error(), "meshes[0].primitives[0].targets[0].POSITION: has 1 elements, but POSITION has 4");
}

TEST_F(GltfAnimation, ANodesWeightsOverrideItsMeshs) {
    add_targets();
    EXPECT_THAT(load_instance().morph_weights, ElementsAre(0, 0));
    set("/meshes/0/weights", "[0.5, -1]");
    EXPECT_THAT(load_instance().morph_weights, ElementsAre(0.5F, -1));
    set("/nodes/0/weights", "[3]");
    EXPECT_THAT(load_instance().morph_weights, ElementsAre(3, 0));
    EXPECT_THAT(warnings, ElementsAre("nodes[0].weights: has 1 weights for 2 morph targets"));
}

TEST_F(GltfAnimation, ATrackBindsByNameAndIndex) {
    add_skin();
    animate(1, "translation", add_floats({1, 2, 3, 4, 5, 6}, "VEC3", 3), "STEP");
    const Clip clip = load().clips.at(0);
    EXPECT_EQ(clip.name(), "0");
    const Track& track = clip.tracks().at(0);
    EXPECT_EQ(track.node, "knee");
    EXPECT_EQ(track.node_index, 2);
    EXPECT_EQ(track.property, TrackProperty::position);
    EXPECT_EQ(track.interpolation, Interpolation::step);
    EXPECT_THAT(track.times, ElementsAre(0, 2));
    EXPECT_THAT(track.values, ElementsAre(1, 2, 3, 4, 5, 6));
    set("/animations/0/name", R"("Walk")");
    EXPECT_EQ(load().clips.at(0).name(), "Walk");
}

TEST_F(GltfAnimation, CubicKeysKeepTheirSlopesBesideTheirValues) {
    const std::vector<float> keys{0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 2, 2, 2, 0, 0, 0};
    animate(0, "scale", add_floats(keys, "VEC3", 3), "CUBICSPLINE");
    const Track track = load_track();
    EXPECT_EQ(track.property, TrackProperty::scale);
    EXPECT_EQ(track.interpolation, Interpolation::cubic);
    EXPECT_EQ(track.values, keys);
}

TEST_F(GltfAnimation, ScalesIntegerRotationsAndWeights) {
    animate(0, "rotation",
            add_accessor(packed<std::int16_t>({0, 0, 0, 32767, 0, -32768, 0, 0}),
                         R"("componentType": 5122, "normalized": true, "type": "VEC4", "count": 2)"));
    EXPECT_THAT(load_track().values, ElementsAre(0, 0, 0, 1, 0, -1, 0, 0));
    add_targets();
    animate(0, "weights",
            add_accessor(packed<std::uint8_t>({0, 51, 255, 0}),
                         R"("componentType": 5121, "normalized": true, "type": "SCALAR", "count": 4)"));
    EXPECT_THAT(load_track().values, ElementsAre(0, 0.2F, 1, 0));
}

TEST_F(GltfAnimation, WeightsReachEveryInstance) {
    add_targets();
    set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "0");
    animate(0, "weights", add_floats({0, 1, 1, 0}, "SCALAR", 1));
    const Clip clip = load().clips.at(0);
    ASSERT_THAT(clip.tracks(), SizeIs(4));
    EXPECT_EQ(clip.tracks().front().node_index, 1);
    EXPECT_EQ(clip.tracks().back().node_index, 4);
}

TEST_F(GltfAnimation, ChannelsWithNothingToMoveAreLeftOut) {
    set("/nodes/1", "{}");
    animate(1, "scale", "0");
    EXPECT_THAT(load().clips, IsEmpty());
    EXPECT_THAT(warnings, IsEmpty());
    for (const char* path : {"weights", "pointer"}) {
        animate(0, path, "0");
        EXPECT_THAT(load().clips, IsEmpty());
        EXPECT_THAT(warnings, ElementsAre(StartsWith("animations[0].channels[0].target")));
    }
}

TEST_F(GltfAnimation, KeysMustMakeSense) {
    const std::string output = "animations[0].samplers[0].output: ";
    animate(0, "scale", "0");
    EXPECT_EQ(load_error(), output + "has 4 elements, but 2 keys need 2");
    animate(0, "scale", "0", "SMOOTH");
    EXPECT_THAT(load_error(), StartsWith("animations[0].samplers[0].interpolation: expected LINEAR"));
    animate(0, "scale", add_floats({1, 1, 1, 1, std::nanf(""), 1}, "VEC3", 3));
    EXPECT_EQ(load_error(), output + "element 1 is NaN or infinite");
    animate(0, "scale", add_floats({1e30F, 1, 1, 1, 1, 1}, "VEC3", 3));
    EXPECT_EQ(load_error(), output + "element 0 is beyond the limit of 1e+15");
    animate(0, "scale", add_floats({1, 1, 1, 1, 1, 1}, "VEC3", 3));
    set("/animations/0/samplers/0/input", add_floats({2, 1}, "SCALAR", 1));
    EXPECT_THAT(load_error(), testing::AllOf(StartsWith("animations[0]: "), HasSubstr("out of order")));
}

std::string array_of(std::size_t count, std::string_view element) {
    return fmt::format("[{}]", fmt::join(std::vector(count, element), ","));
}

TEST_F(GltfAnimation, ReuseCannotMultiplyPastTheLimits) {
    set("/accessors/4", R"({"componentType": 5126, "type": "VEC3", "count": 3000000})");
    set("/accessors/5", R"({"componentType": 5126, "type": "SCALAR", "count": 3000000})");
    const std::string sound = json;
    set("/animations/0/samplers/0", R"({"input": 5, "output": 4})");
    set("/animations/0/channels", array_of(30, R"({"sampler": 0, "target": {"node": 0, "path": "scale"}})"));
    EXPECT_THAT(load_error(), HasSubstr("past the limit of 268435456 numbers in animation keys"));

    json = sound;
    set("/meshes/0/primitives/0/targets", array_of(4097, "{}"));
    EXPECT_THAT(load_error(), HasSubstr("4097 morph targets are above the limit of 4096"));
    set("/meshes/0/primitives/0", R"({"attributes": {"POSITION": 4, "NORMAL": 4}})");
    for (const std::string& targets :
         {array_of(100, R"({"POSITION": 4})"), array_of(50, R"({"POSITION": 4, "NORMAL": 4})")}) {
        set("/meshes/0/primitives/0/targets", targets);
        EXPECT_THAT(load_error(), HasSubstr("past the limit of 268435456 morph offsets"));
    }

    json = sound;
    add_skin();
    set("/scenes", "null");
    set("/skins/0/joints", array_of(5000, "0"));
    set("/nodes", array_of(4000, R"({"mesh": 0, "skin": 0})"));
    EXPECT_THAT(load_error(), HasSubstr("past the limit of 16777216 joints"));
}

TEST_F(GltfAnimation, SurvivesDamage) {
    add_skin();
    add_targets();
    set("/skins/0/inverseBindMatrices", add_floats(std::vector(32, 1.0F), "MAT4", 16));
    animate(0, "weights", add_floats({0, 1, 1, 0}, "SCALAR", 1));
    expect_to_survive_damage(glb(), 1000, [&](const std::string& file) { return load("damaged.glb", file); });
}

} // namespace
} // namespace gloam::test
