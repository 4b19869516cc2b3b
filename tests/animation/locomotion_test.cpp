// The ready-made graph, on the built-in mannequin.

#include "demo/course.h"
#include "scene/matchers.h"
#include "support/validation.h"

#include <gloam/builtin.h>
#include <gloam/gloam.h>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Model& mannequin() {
    static const Model model = make_figure();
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
            animator.follow(movement);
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

TEST_F(Walker, AnyScaleAndFacingBecomesACharacterThatWalksAhead) {
    Model giant = mannequin();
    giant.nodes[0].transform = {{0, 30, 0}, glm::angleAxis(glm::radians(-90.0F), glm::vec3(0, 1, 0)), glm::vec3(100)};
    figure.destroy();
    const Entity hero = scene.add(giant, {.scale = glm::vec3(3)});
    set_up_character(hero, {.height = 1.2F});
    EXPECT_NEAR(scene.bounds().min.y, 0, 0.03);
    EXPECT_NEAR(scene.bounds().max.y, 1.2, 0.03);
    const std::vector<BlendClip> gaits = hero.get<AnimationGraph>().value().layers[0].states[0].clips;
    const auto walk = std::ranges::find(gaits, "walk", &BlendClip::clip);
    EXPECT_EQ(walk->x, 0);
    EXPECT_NEAR(walk->y, 1.4 * 1.2 / 1.8, 0.04);
}

TEST_F(Walker, WithNoFeetGaitsGoByTheirNames) {
    find_bone(figure, "foot.l").set_name("paw");
    const std::vector<BlendClip> gaits = Locomotion::of(figure).ground;
    const auto jog = std::ranges::find(gaits, "jog_strafe_right", &BlendClip::clip);
    EXPECT_EQ(glm::vec2(jog->x, jog->y), glm::vec2(-90, 3));
}

/// A mannequin that a player steers over stairs and a slope, and into crates.
struct Runner {
    Runner() {
        demo::add_course(scene, scene.add());
        set_up_character(hero);
    }

    Engine engine{{.threads = 3}};
    Scene scene = engine.create_scene();
    Entity hero = scene.add(mannequin(), {{-8, 0, 0}, glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 1, 0))});
};

Recording sprint_and_jump() {
    return {.steps_per_second = 60,
            .steps = 300,
            .changes = {{0, "move_y", 1}, {50, "run", 1}, {110, "jump", 1}, {111, "jump", 0}, {220, "move_y", 0}}};
}

TEST(Replay, EndsInTheSameStateAndPoseAtAnyFrameRate) {
    std::vector<std::vector<glm::dmat4>> ends;
    std::vector<std::size_t> footsteps;
    for (const int rate : {30, 60, 144}) {
        Runner runner;
        Player player(runner.scene, runner.hero);
        player.actions().replay(sprint_and_jump());
        const Animator animator(runner.hero);
        std::vector<std::string> states;
        std::size_t& count = footsteps.emplace_back();
        for (int frame = 0; frame < 5 * rate; ++frame) {
            runner.scene.update(1.0 / rate);
            states.push_back(animator.state());
            count += animator.events().size();
        }
        states.erase(std::ranges::unique(states).begin(), states.end());
        EXPECT_THAT(states, ElementsAre("ground", "jump", "fall", "ground")) << rate;
        EXPECT_GT(runner.hero.transform().position.x, 7);
        std::ranges::transform(runner.scene.entities(), std::back_inserter(ends.emplace_back()), &Entity::world_matrix);
    }
    EXPECT_GT(footsteps[0], 6);
    EXPECT_THAT(footsteps, testing::Each(footsteps[0]));
    EXPECT_TRUE(ends[0] == ends[1] && ends[0] == ends[2]);
}

TEST(Replay, ACharactersPoseMovesInEachFrameBetweenSteps) {
    Runner runner;
    Physics physics(runner.scene);
    physics.steer(runner.hero, {.direction = {0, 0, 1}});
    runner.scene.update(1);
    const Entity hips = find_bone(runner.hero, "hips");
    std::vector<double> heights{hips.transform().position.y};
    for (int frame = 0; frame < 4; ++frame) {
        runner.scene.update(1.0 / 240);
        heights.push_back(hips.transform().position.y);
    }
    EXPECT_NE(heights[0], heights[4]);
    EXPECT_NEAR(heights[1], std::lerp(heights[0], heights[4], 0.25), 1e-6);

    // One that is no character can copy it.
    const Entity shadow = runner.scene.add(mannequin());
    Animator copy(shadow, Locomotion::of(shadow).graph());
    copy.follow(physics.character_state(runner.hero).movement());
    EXPECT_NEAR(copy.get("speed"), Character().walk_speed, 0.01);
    EXPECT_EQ(copy.get("speed"), Animator(runner.hero).get("speed"));
}

TEST(FirstPerson, HidesTheFigureButNotItsShadow) {
    Engine engine({.validation = true, .cache_folder = "", .on_message = fail_on_message});
    Renderer renderer = engine.create_renderer({.size = {32, 32}});
    Scene scene = engine.create_scene();
    scene.settings().gi.mode = GiMode::off;
    scene.settings().sky.mode = SkyMode::none;
    scene.add(Sun{.direction = {1, -1, 0}});
    scene.add(MeshInstance{Mesh(shapes::plane({9, 9}))});
    const Entity hero = scene.add(Character{});
    const Material red({.base_color = {1, 0, 0}, .specular = 0});
    scene.add(MeshInstance{Mesh(shapes::box()), red}, {.position = {0, 1.5, 0}}).set_parent(hero);
    const Camera above{.eye = {0, 5, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}, .lens = {.orthographic_height = 6.0F}};
    const auto picture = [&] { return renderer.render_luminance(scene, above, {.frames = 1}); };
    const HdrImage seen = picture();
    EXPECT_EQ(seen.at(16, 16).g, 0);
    {
        const Player player(scene, hero, {.view = PlayerView::first_person});
        const HdrImage unseen = picture();
        EXPECT_GT(unseen.at(16, 16).g, 1000);
        EXPECT_EQ(unseen.at(24, 16).g, 0);
    }
    EXPECT_TRUE(picture() == seen);
}

/// Posed in parallel, with joints that pass the renderer by, against copies whose bones are set one by one.
TEST(Crowd, IsDrawnAsIfEachBoneWereSetByHand) {
    Engine engine({.validation = true, .cache_folder = "", .threads = 3, .on_message = fail_on_message});
    Renderer renderer = engine.create_renderer({.size = {96, 48}});
    const auto populate = [](Scene scene) {
        scene.settings().gi.mode = GiMode::off;
        scene.settings().sky.mode = SkyMode::uniform;
        scene.add(Sun{.direction = {-1, -1, -1}});
        for (int index = 0; index < 72; ++index) {
            const Entity figure = scene.add(mannequin(), {.position = {0.125 * index, 0, -(index % 3)}});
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
            Animator(entity).play("run", {.fade = 0.5F, .rate = rate += 0.025F});
        }
    }
    played.update(0.1);
    picture_of(played);
    played.find("mannequin").set_position({0, 0.5, 1});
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
