// Animation graphs through the public API. None of this needs a device.

#include "scene/matchers.h"

#include <gloam/animator.h>
#include <gloam/engine.h>
#include <gloam/physics.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <limits>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Track ramp(const std::string& bone, const glm::vec3& from, const glm::vec3& to, float seconds = 1) {
    return {.node = bone, .times = {0, seconds}, .values = {from.x, from.y, from.z, to.x, to.y, to.z}};
}

glm::quat yaw(float degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0));
}

Track turn(const std::string& bone, const glm::quat& from, const glm::quat& to) {
    return {.node = bone,
            .property = TrackProperty::rotation,
            .times = {0, 1},
            .values = {from.x, from.y, from.z, from.w, to.x, to.y, to.z, to.w}};
}

/// Holds each bone at one X.
Clip held(const std::string& name, float x) {
    const glm::vec3 at(x, 0, 0);
    return Clip({name, {ramp("hips", at, at), ramp("arm", at, at), ramp("hand", at, at)}});
}

/// The loops of 30 and 24 frames show their progress in X and in Y.
Model graph_figure() {
    return {.name = "figure",
            .nodes = {{.name = "hips"}, {.name = "arm", .parent = 0}, {.name = "hand", .parent = 1}},
            .clips = {held("one", 1), held("three", 3), held("nine", 9),
                      Clip({"long", {ramp("hips", {0, 0, 0}, {1, 0, 0}, 30 / 30.0F)}}),
                      Clip({"short", {ramp("hips", {0, 0, 0}, {0, 1, 0}, 24 / 30.0F)}})}};
}

AnimationState lone(const std::string& clip, bool loops = true) {
    return {.name = clip, .clips = {{clip}}, .loops = loops};
}

AnimationGraph blend_of(std::vector<BlendClip> clips) {
    return {.layers = {{.states = {{.name = "blend", .clips = std::move(clips), .x = "x", .y = "y"}}}},
            .parameters = {{"x", 0.5F}, {"y", 0}}};
}

class Graph : public testing::Test {
public:
    [[nodiscard]] glm::dvec3 at(std::string_view bone) const { return find_bone(root, bone).transform().position; }
    [[nodiscard]] double x() const { return at("hips").x; }

    static std::vector<std::string> events_of(const Animator& animator) {
        std::vector<std::string> names;
        for (const AnimationEvent& event : animator.events()) {
            names.push_back(event.name);
        }
        return names;
    }

    Engine engine{{.threads = 3}};
    Scene scene = engine.create_scene();
    Entity root = scene.add(graph_figure());
};

TEST_F(Graph, LoopsOfUnequalLengthShareOnePhaseAndABlendedDuration) {
    const Animator animator(root, blend_of({{"long", 0}, {"short", 1}}));
    for (int frame = 1; frame < 100; ++frame) {
        scene.update(0.07);
        const double progress = std::fmod(frame * 0.07 / 0.9, 1);
        if (frame != 90) { // which is on the loops' seam
            ASSERT_THAT(at("hips"), is_near({progress / 2, progress / 2, 0}));
        }
    }
    EXPECT_NEAR(animator.phase(), 99 * 0.07 / 0.9, 1e-5);
}

TEST_F(Graph, PhaseAndPoseAreContinuousAcrossAndOnAnEdge) {
    Animator animator(root, blend_of({{"long", 0, 0}, {"short", 1, 1}, {"one", 1, 0}, {"three", 0, 1}}));
    // It starts on one diagonal of the square, and crosses the other exactly.
    for (int step = 0; step <= 128; ++step) {
        animator.set("x", step / 128.0);
        animator.set("y", std::min(step, 80) / 128.0);
        const glm::dvec3 before = at("hips");
        const double phase = animator.phase();
        scene.update(0.002);
        ASSERT_NEAR(animator.phase() - phase, 0.00225, 0.000251);
        ASSERT_TRUE(step == 0 || glm::distance(at("hips"), before) < 0.04) << step;
    }
}

TEST_F(Graph, AClipHasItsOwnOffsetDirectionAndPaceIfItAsks) {
    root.set(blend_of({{.clip = "long", .rate = -1, .offset = 0.5F}, {.clip = "short", .x = 1, .synced = false}}));
    scene.update(0.2);
    EXPECT_THAT(at("hips"), is_near({0.3 / 2, 0.25 / 2, 0}));
}

TEST_F(Graph, BlendsRotationsTheShortWayAndMorphWeights) {
    const MorphTarget target{.positions = std::vector(3, glm::vec3(1))};
    Entity hand = find_bone(root, "hand");
    hand.set(
        MeshInstance{Mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .morph_targets = std::vector(5, target)})});
    const Track swell{
        .node = "hand", .property = TrackProperty::morph_weights, .times = {0}, .values = {1, 0, 0, 0, 0.5}};
    root.add_clip(Clip({"left", {turn("arm", yaw(170), yaw(170)), swell}}));
    root.add_clip(Clip({"right", {turn("arm", yaw(-170), yaw(-170))}}));
    root.set(blend_of({{"left", 0}, {"right", 1}}));
    EXPECT_THAT(find_bone(root, "arm").transform().rotation * glm::vec3(0, 0, 1), is_near({0, 0, -1}));
    EXPECT_THAT(hand.get<MeshInstance>()->morph_weights, ElementsAre(0.5F, 0, 0, 0, 0.25F));
}

TEST_F(Graph, CrossFadesAndIsInterruptedWithoutAJump) {
    Animator animator(root);
    animator.play("one", {.fade = 0});
    animator.play("three", {.fade = 1});
    scene.update(0.5);
    EXPECT_NEAR(x(), 2, 1e-5);
    animator.play("three", {.fade = 1});
    EXPECT_EQ(animator.phase(), 0.5);
    animator.play("nine", {.fade = 1});
    scene.update(0);
    EXPECT_NEAR(x(), 2, 1e-5);
    scene.update(0.5);
    EXPECT_NEAR(x(), 6, 1e-5);
    animator.stop({}, 0.1F);
    scene.update(0.2);
    EXPECT_EQ(x(), 0);
}

TEST_F(Graph, TransitionsWaitForConditionsTriggersAndEnds) {
    Animator animator(root, {.layers = {{.states = {lone("one"), lone("three", false), lone("nine")},
                                         .transitions = {{.to = "three", .when = {{"hit"}}, .fade = 0},
                                                         {.from = "three", .to = "one", .after = 1, .fade = 0},
                                                         {"one", "nine", {{"speed", Comparison::above, 2}}}}}},
                             .parameters = {{"speed", 2}},
                             .triggers = {"hit"}});
    scene.update(5);
    EXPECT_EQ(animator.state(), "one");
    animator.set("hit", 1);
    animator.set("speed", 3);
    std::vector<std::string> states;
    for (int frame = 0; frame < 4; ++frame) {
        scene.update(0.6);
        states.push_back(animator.state());
    }
    EXPECT_THAT(states, ElementsAre("three", "three", "one", "nine"));
    EXPECT_EQ(animator.get("hit"), 0);
}

TEST_F(Graph, ALayerCoversOnlyItsMaskAndResumes) {
    Animator animator(root, {.layers = {{.states = {lone("one")}}, {.name = "arms", .mask = {{"arm", 0.5F}}}}});
    animator.play("nine", {.layer = "arms", .fade = 0, .ending = ClipEnding::resume});
    scene.update(0.5);
    EXPECT_EQ(glm::dvec3(x(), at("arm").x, at("hand").x), glm::dvec3(1, 5, 5));
    animator.set_weight("arms", 0, 1);
    scene.update(0.5);
    EXPECT_EQ(at("hand").x, 3);
    scene.update(0.01);
    EXPECT_EQ(animator.state("arms"), "");
    EXPECT_EQ(at("hand").x, 1);
}

TEST_F(Graph, AnAdditiveLayerAddsTheChangeFromItsFirstPose) {
    root.add_clip(Clip({"base", {ramp("hips", {1, 0, 0}, {1, 0, 0}), turn("arm", yaw(60), yaw(60))}}));
    root.add_clip(Clip({"flinch", {ramp("hips", {7, 0, 0}, {9, 0, 0}), turn("arm", yaw(10), yaw(70))}}));
    root.set(AnimationGraph{
        .layers = {{.states = {lone("base")}}, {.name = "top", .states = {lone("flinch")}, .additive = true}}});
    scene.update(0.5);
    EXPECT_NEAR(x(), 2, 1e-5);
    EXPECT_THAT(find_bone(root, "arm").transform().rotation * glm::vec3(0, 0, 1), is_near({1, 0, 0}));
}

TEST_F(Graph, EventsComeOnceEachInOrderAtAnyFrameRate) {
    AnimationGraph graph = blend_of({{"long", 0}, {"short", 1}});
    graph.events = {{"long", "right", 0.5F}, {"long", "left", 0}, {"short", "left", 0}, {"short", "right", 0.4F}};
    for (const int frames : {1, 7, 240}) {
        const Animator animator(root, graph);
        std::vector<std::string> all;
        for (int frame = 0; frame < frames; ++frame) {
            scene.update(2.0 / frames);
            std::ranges::copy(events_of(animator), std::back_inserter(all));
        }
        EXPECT_THAT(all, ElementsAre("left", "right", "left", "right", "left"));
    }

    Animator animator(root, {.events = {{"long", "end", 1}}});
    animator.play("long", {.ending = ClipEnding::hold});
    scene.update(3);
    EXPECT_THAT(events_of(animator), ElementsAre("end"));
    scene.update(3);
    EXPECT_THAT(events_of(animator), ElementsAre());
}

TEST_F(Graph, ABlendThatShiftsBetweenTwoClipsFootstepsMakesOne) {
    AnimationGraph graph = blend_of({{"long", 0}, {"short", 1}});
    graph.events = {{"long", "step", 0.7F}, {"short", "step", 0.78F * 0.8F}};
    for (const float first : {0.0F, 1.0F}) {
        Animator animator(root, graph);
        std::size_t steps = 0;
        while (animator.phase() < 1) {
            animator.set("x", animator.phase() < 0.74 ? first : 1 - first);
            scene.update(0.01);
            steps += animator.events().size();
        }
        EXPECT_EQ(steps, 1);
    }
}

TEST_F(Graph, RootMotionLeavesACharacterToItsCapsule) {
    scene.add(Collider{.size = {9, 1, 9}}, {.position = {0, -0.5, 0}});
    root.set(Character{});
    const Animator animator(root, {.layers = {{.states = {lone("long")}}}, .root_bone = "hips"});
    scene.update(0.5);
    EXPECT_NEAR(animator.root_motion().offset.x, 0.5, 1e-4);
    EXPECT_NEAR(root.transform().position.x, 0, 1e-4);
    EXPECT_TRUE(Physics(scene).character_state(root).grounded);
}

TEST_F(Graph, RootMotionMovesTheEntityAsTheBoneWouldHaveMoved) {
    // As FBX has it: in centimetres, with Z up.
    Entity armature =
        scene.add({.rotation = glm::angleAxis(glm::radians(-90.0F), glm::vec3(1, 0, 0)), .scale = glm::vec3(0.01F)});
    armature.set_parent(root);
    const Entity hips = find_bone(root, "hips");
    find_bone(root, "hips").set_parent(armature);
    root.add_clip(Clip({"walk", {ramp("hips", {0, 0, 100}, {0, -200, 100})}}));
    AnimationGraph graph{.layers = {{.states = {lone("walk")}}}, .root_bone = "hips"};
    for (const int frames : {1, 50}) {
        root.set_transform({.rotation = yaw(90)});
        root.set(graph);
        for (int frame = 0; frame < frames; ++frame) {
            scene.update(3.25 / frames);
        }
        EXPECT_THAT(root.transform().position, is_near({6.5, 0, 0}));
        EXPECT_THAT(glm::dvec3(hips.world_matrix()[3]), is_near({6.5, 1, 0}));
    }

    graph.moves_entity = false;
    const Animator animator(root, graph);
    scene.update(0.5);
    EXPECT_THAT(animator.root_motion().offset, is_near({1, 0, 0}));
    EXPECT_THAT(root.transform().position, is_near({6.5, 0, 0}));
}

TEST_F(Graph, RootMotionThatTurnsWalksRoundASquare) {
    root.add_clip(Clip({"corner", {ramp("hips", {0, 1, 0}, {0, 1, 2}), turn("hips", yaw(0), yaw(90))}}));
    root.set(AnimationGraph{.layers = {{.states = {lone("corner")}}}, .root_bone = "hips"});
    scene.update(2.5);
    EXPECT_THAT(root.transform().position, is_near({2, 0, 1}));
    EXPECT_THAT(at("hips"), is_near({0, 1, 0}));
    scene.update(1.5);
    EXPECT_THAT(root.transform().position, is_near({0, 0, 0}));
    EXPECT_THAT(root.transform().rotation * glm::vec3(0, 0, 1), is_near({0, 0, 1}));
}

TEST_F(Graph, AnAttachmentFollowsItsBoneInTheFiguresUnits) {
    find_bone(root, "hips").set_transform({.scale = glm::vec3(0.01F)});
    const Entity sword = scene.add();
    attach(sword, root, "mixamorig:hand", {.position = {0, 2, 0}});
    Animator(root).play("one", {.fade = 0});
    scene.update(0.1);
    EXPECT_THAT(glm::dvec3(sword.world_matrix()[3]), is_near({1.02, 2, 0}));
    EXPECT_THAT(glm::dvec3(sword.world_matrix()[0]), is_near({1, 0, 0}));
    EXPECT_THAT(error_of([&] { attach(root, root, "hand", {.position = {5, 0, 0}}); }), HasSubstr("below itself"));
    EXPECT_EQ(root.transform().position.x, 0);
}

TEST_F(Graph, PosesRidersAndBonesThatHaveLeftOrGone) {
    const Entity hand = find_bone(root, "hand");
    Entity arm = find_bone(root, "arm");
    Animator(root).play("one", {.fade = 0});
    const Entity rider = scene.add(graph_figure());
    Animator(rider).play("three", {.fade = 0});
    attach(rider, root, "hand");
    scene.update(0.1);
    EXPECT_EQ(find_bone(rider, "hand").world_matrix()[3].x, 12);

    arm.set_parent({});
    arm.set_position({50, 0, 0});
    scene.update(0.1);
    EXPECT_EQ(hand.world_matrix()[3].x, 2);
    arm.destroy();
    scene.update(0.1);
    EXPECT_EQ(x(), 1);
}

TEST_F(Graph, TakesThePlaceOfAClipAndReturnsToRest) {
    root.play("nine");
    Animator animator(root, {.layers = {{.states = {lone("three")}}}});
    scene.update(1);
    EXPECT_EQ(x(), 3);
    EXPECT_EQ(root.get<AnimationGraph>()->layers[0].states[0], lone("three"));
    root.remove<AnimationGraph>();
    EXPECT_EQ(x(), 0);
    EXPECT_THAT(error_of([&] { animator.stop(); }), HasSubstr("has been removed"));
    root.destroy();
    EXPECT_THAT(error_of([&] { animator.stop(); }), HasSubstr("does not exist"));
}

TEST_F(Graph, NamesWhatIsWrongAndChangesNothing) {
    Animator animator(root, blend_of({{"three"}}));
    const auto error_for = [&](const AnimationGraph& graph) { return error_of([&] { root.set(graph); }); };
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_THAT(error_for(blend_of({{"two"}})),
                HasSubstr("layers[0]: state 'blend': there is no clip 'two'; the entity has 'one', 'three'"));
    EXPECT_THAT(error_for(blend_of({{"one", nan}})), HasSubstr("clip 'one': x:"));
    EXPECT_THAT(error_for({.layers = {{.states = {lone("one"), lone("one")}}}}), HasSubstr("two of that name"));
    EXPECT_THAT(error_for({.layers = {{.transitions = {{.to = "x"}}}}}),
                HasSubstr("transitions[0]: there is no state"));
    EXPECT_THAT(error_for({.layers = {{.mask = {{"tail", 1}}}}}), HasSubstr("no bone 'tail'; the entity has 'hips'"));
    EXPECT_THAT(error_for({.events = {{"one", "late", 2}}}), HasSubstr("event 'late': time: must be within"));
    EXPECT_THAT(error_for({.root_bone = "figure"}), HasSubstr("must be a descendant"));
    EXPECT_EQ(error_of([&] { animator.set("z", 0); }), "there is no parameter 'z'; the entity has 'x', 'y'");
    EXPECT_THAT(error_of([&] { animator.set("x", nan); }), HasSubstr("must be finite"));
    EXPECT_THAT(error_of([&] { animator.play("one", {.fade = -1}); }), HasSubstr("fade"));
    EXPECT_THAT(error_of([&] { animator.play("two"); }), HasSubstr("no state 'two'"));
    EXPECT_THAT(error_of([&] { animator.play("one", {.layer = "top"}); }), HasSubstr("no layer 'top'"));
    scene.update(1);
    EXPECT_EQ(x(), 3);
}

} // namespace
} // namespace gloam::test
