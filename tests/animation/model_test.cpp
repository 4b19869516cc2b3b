// Animated models through the public API. None of this needs a device.

#include "scene/matchers.h"

#include <gloam/engine.h>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A node of two meshes that follow the joint `hip`, with a nameless child that has a mesh of its own.
Model figure() {
    const MeshInstance patch{
        .mesh = Mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                      .joint_weights = {{std::vector(3, glm::u16vec4(0)), std::vector(3, glm::vec4(1, 0, 0, 0))}},
                      .morph_targets = {{.positions = std::vector(3, glm::vec3(0, 0, 1))}}})};
    const Track slide{.node = "hip", .node_index = 2, .times = {0, 4}, .values = {0, 0, 0, 4, 0, 0}};
    const Track swell{.node = "body", .property = TrackProperty::morph_weights, .times = {0, 4}, .values = {0, 1}};
    return {.name = "figure",
            .nodes = {{.name = "body", .meshes = {patch, patch}, .skin = ModelSkin{{2}, {glm::mat4(1)}}},
                      {.parent = 0, .meshes = {patch}},
                      {.name = "hip", .extras = R"({"mass":3})"}},
            .clips = {Clip({"slide", {slide}}), Clip({"swell", {swell}})},
            .extras = "[1]"};
}

class AnimatedModel : public testing::Test {
public:
    Engine engine{{.threads = 1}};
    Scene scene = engine.create_scene();
    Entity root = scene.add(figure());
    Entity hip = scene.find("hip");
    std::vector<Entity> meshes = scene.find("body").children(); ///< The child node, then the two parts.
};

TEST_F(AnimatedModel, BringsItsSkinsExtrasAndClips) {
    ASSERT_EQ(meshes.size(), 3);
    EXPECT_FALSE(meshes[0].get<Skin>());
    EXPECT_EQ(meshes[1].get<Skin>().value().joints, std::vector{hip});
    EXPECT_EQ(meshes[2].get<Skin>().value().joints, std::vector{hip});
    EXPECT_EQ(root.extras(), "[1]");
    EXPECT_EQ(hip.extras(), R"({"mass":3})");
    EXPECT_EQ(error_of([&] { root.play("run"); }), "there is no clip 'run'; the entity has 'slide', 'swell'");
}

TEST_F(AnimatedModel, CopiesPlayApart) {
    Entity copy = scene.add(figure(), {.position = {-10, 0, 0}});
    root.play("slide");
    scene.update(1);
    copy.play(root.clips().front(), {.rate = 0.5});
    scene.update(2);
    EXPECT_EQ(hip.transform().position.x, 3);
    EXPECT_EQ(copy.children().back().transform().position.x, 1);
    EXPECT_EQ(scene.bounds().max.x, 4);
}

TEST_F(AnimatedModel, WeightsReachEachOfANodesMeshesAndNoOthers) {
    const auto weights = [&](std::size_t index) { return meshes.at(index).get<MeshInstance>().value().morph_weights; };
    root.play("swell");
    scene.update(1);
    EXPECT_THAT(weights(0), ElementsAre());
    EXPECT_THAT(weights(1), ElementsAre(0.25F));
    EXPECT_THAT(weights(2), ElementsAre(0.25F));
    root.play("slide");
    EXPECT_THAT(weights(1), ElementsAre());
}

TEST_F(AnimatedModel, AnAddedClipReplacesItsNamesake) {
    const Clip slide = root.clips().front();
    root.add_clip(slide.renamed("swell"));
    root.add_clip(slide.renamed("run"));
    EXPECT_EQ(root.clips(), (std::vector{slide, slide.renamed("swell"), slide.renamed("run")}));
}

TEST_F(AnimatedModel, KeepsTimeAfterDaysOfRunning) {
    root.play("slide");
    scene.update(100 * 86'400);
    for (int step = 0; step < 5000; ++step) {
        scene.update(0.001);
    }
    EXPECT_EQ(scene.time(), (100 * 86'400) + 5);
    EXPECT_EQ(hip.transform().position.x, 1);
}

TEST_F(AnimatedModel, JointsMustBeInTheScene) {
    Scene other = engine.create_scene();
    for (const Entity& joint : {Entity(), other.add()}) {
        EXPECT_THAT(error_of([&] { root.set(Skin{{joint}, {glm::mat4(1)}}); }), HasSubstr("joints[0]"));
    }
    Model broken = figure();
    broken.nodes[0].skin = ModelSkin{{3}, {glm::mat4(1)}};
    const std::size_t before = scene.entities().size();
    EXPECT_THAT(error_of([&] { scene.add(broken); }), HasSubstr("model 'figure': node 0: joints: node 3"));
    EXPECT_EQ(scene.entities().size(), before);
}

TEST_F(AnimatedModel, ASkinnedNodeKeepsItsLight) {
    Model lit = figure();
    lit.nodes[0].name = "lamp";
    lit.nodes[0].meshes.pop_back();
    lit.nodes[0].point_light = PointLight{};
    scene.add(lit);
    EXPECT_TRUE(scene.find("lamp").get<PointLight>());
    EXPECT_TRUE(scene.find("lamp").children().back().get<Skin>());
}

} // namespace
} // namespace gloam::test
