// The ready-made graph, on the demo's mannequin.

#include "demo/mannequin.h"
#include "scene/matchers.h"
#include "support/validation.h"

#include <gloam/gloam.h>

#include <algorithm>
#include <cmath>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Model& mannequin() {
    static const Model model = demo::mannequin();
    return model;
}

glm::vec3 velocity_of(float direction, float speed) {
    return glm::vec3(std::sin(glm::radians(direction)), 0, std::cos(glm::radians(direction))) * speed;
}

class Walker : public testing::Test {
public:
    Engine engine{{.threads = 3}};
    Scene scene = engine.create_scene();
    Entity figure = scene.add(mannequin());
};

TEST_F(Walker, GaitsAreMeasuredFromTheFeet) {
    for (const BlendClip& made :
         {BlendClip{"walk", 0, 1.4F}, BlendClip{"run", 0, 5.5F}, BlendClip{"jog_strafe_left", 90, 2.8F},
          BlendClip{"walk_backwards_right", -135, 1.4F}}) {
        const BlendClip found = measure_gait(figure, made.clip);
        EXPECT_NEAR(found.x, made.x, 2) << made.clip;
        EXPECT_NEAR(found.y, made.y, 0.04 * made.y) << made.clip;
        EXPECT_NEAR(std::remainder(found.offset, 1), 0, 0.1) << made.clip;
    }
    figure.set_transform({.scale = glm::vec3(2)});
    EXPECT_NEAR(measure_gait(figure, "walk").y, 2.8, 0.1);
}

TEST_F(Walker, ClipsArePickedByTheirNames) {
    Model model = mannequin();
    const auto as = [](std::string_view own, const std::string& name) {
        return std::ranges::find(mannequin().clips, own, &Clip::name)->renamed(name);
    };
    model.clips = {as("land", "Drunk"),      as("idle", "Unarmed_Idle"), as("idle", "Idle"),
                   as("run", "Rig|RunFast"), as("walk", "Crouch Walk"),  as("jump", "Jump_Full"),
                   as("jump", "Jump_Start"), as("fall", "Jump_Idle"),    as("land", "Jump_Land")};
    const Locomotion found = Locomotion::of(scene.add(model));
    ASSERT_EQ(found.ground.size(), 2);
    EXPECT_THAT(
        (std::array{found.ground[0].clip, found.ground[1].clip, found.jump.clip, found.fall.clip, found.land.clip}),
        ElementsAre("Idle", "Rig|RunFast", "Jump_Start", "Jump_Idle", "Jump_Land"));

    model.clips.resize(1);
    EXPECT_THAT(error_of([&] { return Locomotion::of(scene.add(model)); }), HasSubstr("the entity has 'Drunk'"));
    EXPECT_THAT(error_of([&] { return measure_gait(scene.add(), "walk"); }), HasSubstr("'foot' or 'ankle'"));
}

TEST_F(Walker, APlantedFootKeepsStillAtAnyPointOfTheBlend) {
    AnimationGraph graph = Locomotion::of(figure).graph();
    const Entity toes = find_bone(figure, "toes.l");
    for (const glm::vec2 point : {glm::vec2(0, 0.7), {0, 2.5}, {0, 6.5}, {20, 4}, {-100, 2}, {180, 1.4}}) {
        graph.parameters["direction"] = point.x;
        graph.parameters["speed"] = point.y;
        const Animator animator(figure, graph);
        const glm::dvec3 before(toes.world_matrix()[3]);
        constexpr double moment = 0.02;
        scene.update(moment);
        const glm::dvec3 slip =
            ((glm::dvec3(toes.world_matrix()[3]) - before) / moment) + glm::dvec3(velocity_of(point.x, point.y));
        EXPECT_LT(glm::length(slip), 0.15 * point.y) << point.x << ", " << point.y;
        EXPECT_NEAR(before.y, 0.022, 0.025) << point.x << ", " << point.y;
    }
}

TEST_F(Walker, GoesThroughGroundJumpFallAndLand) {
    Animator animator(figure, Locomotion::of(figure).graph());
    std::vector<std::string> states{animator.state()};
    int steps = 0;
    const auto act = [&](const Movement& movement, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            follow(animator, movement);
            scene.update(0.05);
            states.push_back(animator.state());
            steps += static_cast<int>(animator.events().size());
        }
    };
    act({.local_velocity = {0, 4, 0}, .grounded = false, .jumping = true}, 5);
    act({.local_velocity = {0, -4, 0}, .grounded = false, .jumping = true, .air_seconds = 0.4}, 5);
    act({}, 20);
    EXPECT_EQ(steps, 0);
    act({.local_velocity = {0, -1, 0}, .grounded = false, .air_seconds = 0.1}, 2); // a bump
    act({.local_velocity = {0, 0, 1.4}}, 80);
    EXPECT_NEAR(steps, 8, 1);
    act({.local_velocity = {0, -4, 3}, .grounded = false, .air_seconds = 0.3}, 2); // a ledge
    act({.local_velocity = {0, 0, 3}}, 2);
    states.erase(std::ranges::unique(states).begin(), states.end());
    EXPECT_THAT(states, ElementsAre("ground", "jump", "fall", "land", "ground", "fall", "ground"));
}

/// Posed in parallel, with joints that pass the renderer by, against copies whose bones are set one by one.
TEST(Crowd, IsDrawnAsIfEachBoneWereSetByHand) {
    Engine engine({.validation = true, .cache_folder = "", .threads = 3, .on_message = fail_on_message});
    Renderer renderer = engine.create_renderer({.size = {96, 48}});
    const auto populate = [](Scene scene) {
        scene.settings().gi.mode = GiMode::off;
        scene.settings().sky.mode = SkyMode::uniform;
        scene.add(Sun{.direction = {-1, -1, -1}});
        for (int index = 0; index < 18; ++index) {
            const Entity figure = scene.add(mannequin(), {.position = {0.5 * index, 0, -(index % 3)}});
            attach(scene.add(MeshInstance{Mesh(shapes::box(glm::vec3(0.3F)))}), figure, "hand.r");
        }
        return scene;
    };
    Scene played = populate(engine.create_scene());
    const std::vector<Entity> entities = played.entities();
    const Camera camera{.eye = {4.25, 1, 6}, .target = {4.25, 1, 0}};
    const auto picture_of = [&](const Scene& scene) {
        return renderer.render_luminance(scene, camera, {.frames = 1}).pixels;
    };
    const auto at_rest = picture_of(played);
    for (float rate = 1; const Entity& entity : entities) {
        if (entity.name() == "mannequin") {
            Animator(entity).play("run", {.fade = 0.5F, .rate = rate += 0.1F});
        }
    }
    played.update(0.1);
    picture_of(played);
    played.update(0.2);

    const Scene by_hand = populate(engine.create_scene());
    for (std::size_t index = 0; Entity& entity : by_hand.entities()) {
        entity.set_transform(entities[index++].transform());
    }
    EXPECT_EQ(played.bounds().max, by_hand.bounds().max);
    const auto posed = picture_of(played);
    EXPECT_TRUE(posed == picture_of(by_hand));
    EXPECT_FALSE(posed == at_rest);
}

} // namespace
} // namespace gloam::test
