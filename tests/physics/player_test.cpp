#include "physics/wandering.h"
#include "physics/yard.h"
#include "support/scratch_folder.h"

namespace gloam::test {
namespace {

/// A closed room of walls with no thickness, strewn with blocks at all angles.
void add_cluttered_room(Yard& yard) {
    yard.block_shape = ColliderShape::mesh;
    yard.block({16, 6, 16}, {.position = {0, 3, 0}});
    yard.scene.add(MeshInstance{Mesh(shapes::plane({16, 16}))}).set(Collider{.shape = ColliderShape::mesh});
    for (int index = 1; index <= 30; ++index) {
        const auto n = static_cast<float>(index);
        const glm::vec3 size = glm::abs(glm::sin(glm::vec3(1.3F, 2.9F, 4.7F) * n)) * glm::vec3(4, 0.25F, 3);
        yard.block(size + 0.01F, {{7 * std::sin(n * 2.1F), 1.5F * std::abs(std::sin(n * 0.7F)), 7 * std::cos(n * 3.7F)},
                                  turn(n * 37, {0, 1, 0}) * turn(n * 23, {0, 0, 1})});
    }
}

TEST(Wander, NeverGetsIntoOrThroughAWall) {
    Yard yard;
    add_cluttered_room(yard);
    const Wandering result = wander(yard.scene, 90, 1);
    EXPECT_GT(result.metres, 150);
    EXPECT_EQ(result.falls, 0);
    EXPECT_LT(result.longest_flight, 2);
    EXPECT_TRUE(result.is_sound()) << result.deepest << " m deep, " << result.crossings << " crossings; the camera "
                                   << result.camera_clearance << " m clear, " << result.camera_crossings;
}

/// All that can depend on time: a player, crates, a lift on a clip, a turntable, and a script.
struct Game : Yard {
    Game() {
        floor();
        for (int index = 0; index < 24; ++index) {
            body({}, {4 * std::sin(index), 0.5 + (index % 2), 4 * std::cos(index)}, {.mass = 15});
        }
        Entity rig = scene.add();
        Entity lift = body({.size = {3, 0.2F, 3}}, {0, 0, 0}, {.type = BodyType::kinematic});
        lift.set_name("lift");
        lift.set_parent(rig);
        rig.play(Clip(
            {"", {{.node = "lift", .times = {0, 1, 1.31F, 3}, .values = {0, 0, 0, 1, 0.3F, 0, 1, 0.3F, 0, 0, 0, 0}}}}));
        physics.set_spin(body({.size = {9, 0.4F, 1}}, {0, 0, 5}, {.type = BodyType::kinematic}), {0, 40, 0});
    }

    [[nodiscard]] std::vector<glm::dmat4> state() const {
        std::vector<glm::dmat4> all;
        for (const Entity& entity : scene.entities()) {
            all.push_back(entity.world_matrix());
        }
        return all;
    }

    Entity hero = scene.add(Character(), {.position = {0, 0.2, 0}});
    Player player{scene, hero};
    Subscription throwing = physics.on_step([this](const PhysicsStep&) {
        if (player.actions().pressed("jump")) {
            physics.set_velocity(body({.size = glm::vec3(0.3F)}, place_of(hero) + glm::dvec3(0, 2.2, 0)),
                                 player.aim() * 9.0);
        }
    });
};

TEST(Replay, EndsInTheSameStateAtAnyFrameRate) {
    const ScratchFolder folder;
    Game live;
    live.player.actions().record();
    RandomInput input(3);
    for (int frame = 0; frame < 750; ++frame) {
        // Uneven frames that come to ten seconds.
        const double seconds = std::array{0.003, 0.009, 0.028}[frame % 3];
        live.player.update(input.next(seconds));
        live.scene.update(seconds);
    }
    save_recording(folder / "run.txt", live.player.actions().stop_recording());
    EXPECT_GT(glm::length(place_of(live.hero)), 2);
    EXPECT_GT(live.state().size(), Game().state().size());

    for (const double rate : {30.0, 60.0, 144.0}) {
        Game again;
        again.player.actions().replay(load_recording(folder / "run.txt"));
        again.run(10, [] {}, 1 / rate);
        EXPECT_FALSE(again.player.actions().is_replaying());
        EXPECT_EQ(place_of(again.hero), place_of(live.hero)) << rate;
        // The clip is posed by the frames' sum, which has a rounding of its own.
        const auto is_same = [](const glm::dmat4& a, const glm::dmat4& b) {
            return glm::dmat3(a) == glm::dmat3(b) && glm::distance(a[3], b[3]) < 1e-12;
        };
        EXPECT_TRUE(std::ranges::equal(again.state(), live.state(), is_same)) << rate;
    }
}

class Playing : public YardOn<testing::Test> {
public:
    void play(double seconds, const std::function<void()>& after_each = [] {}, double frame_seconds = step_seconds) {
        for (auto frames = std::lround(seconds / frame_seconds); frames > 0; --frames) {
            player.update(frame);
            scene.update(frame_seconds);
            frame.input.begin_frame();
            after_each();
        }
    }

    [[nodiscard]] glm::dvec3 sight() const { return glm::normalize(player.camera().target - player.camera().eye); }
    [[nodiscard]] double heading() const { return glm::degrees(std::atan2(-sight().x, sight().z)); }

    Entity ground = floor();
    Entity hero = scene.add(Character());
    Player player{scene, hero};
    Frame frame;
};

TEST_F(Playing, MovesByWhereTheCameraLooks) {
    EXPECT_LT(player.camera().eye.z, -3);
    frame.input.move_axis(Axis::mouse_x, 900);
    frame.input.press(Button::w);
    play(1);
    EXPECT_TRUE(is_near(physics.character_state(hero).velocity, {-2.5, 0, 0}, 0.01));
    frame.input.release(Button::w);
    frame.input.move_axis(Axis::left_stick_x, 1);
    frame.input.press(Button::pad_left_stick);
    play(1);
    EXPECT_TRUE(is_near(physics.character_state(hero).local_velocity, {0, 0, 6}, 0.01));
    player.set_settings({.view = PlayerView::first_person});
    play(1);
    EXPECT_TRUE(is_near(physics.character_state(hero).local_velocity, {-6, 0, 0}, 0.01));
    EXPECT_TRUE(is_near(player.camera().eye, place_of(hero) + glm::dvec3(0, 1.65, 0), 1e-3));
    hero.destroy();
    play(0.1);
}

TEST_F(Playing, TurnsEvenlyAtTheFrameRateAndSmoothsAFlick) {
    player.set_settings({.view = PlayerView::first_person, .look_smoothing = 0});
    frame.input.move_axis(Axis::right_stick_x, 1);
    frame.input.move_axis(Axis::mouse_x, 3);
    play(
        0.5,
        [&] {
            frame.input.move_axis(Axis::mouse_x, 3);
            ASSERT_NEAR(heading(), scene.time() * (200 + (0.3 * 144)), 1e-6);
        },
        1.0 / 144);

    frame = {};
    play(0.1);
    player.set_settings({.view = PlayerView::first_person, .look_smoothing = 0.05F});
    player.set_aim({0, 0, 1});
    frame.input.move_axis(Axis::mouse_x, 400);
    play(0.05, [] {}, 0.01);
    EXPECT_NEAR(heading(), 40 * (1 - std::exp(-1.0)), 1e-3);
}

TEST_F(Playing, ComesInAtOnceBeforeAWallAndBacksOutGently) {
    player.set_aim({0, 0, 1});
    Entity wall = block({9, 9, 0.01F}, {.position = {0, 0, -1}});
    play(step_seconds);
    EXPECT_THAT(player.camera().eye.z, testing::AllOf(testing::Gt(-0.9), testing::Lt(-0.8)));
    wall.destroy();
    play(step_seconds);
    EXPECT_GT(player.camera().eye.z, -1.2);
    frame.input.add_scroll({0, -1});
    play(3);
    EXPECT_NEAR(player.camera().eye.z, -4 * 1.15, 1e-3);
}

TEST_F(Playing, GlidesOverAStep) {
    block({4, 0.3F, 9}, {.position = {0, 0.15, 6}});
    player.set_settings({.view = PlayerView::first_person});
    frame.input.press(Button::w);
    double height = player.camera().eye.y;
    play(2, [&] { ASSERT_NEAR(player.camera().eye.y, std::exchange(height, player.camera().eye.y), 0.045); });
    EXPECT_NEAR(height, 1.95, 1e-3);
}

TEST_F(Playing, HoldsAThingThatLooksTheSameAndReachesNoWall) {
    block({9, 9, 1}, {.position = {0, 0, 1}});
    const Entity rifle = scene.add(MeshInstance{Mesh(shapes::box({0.1F, 0.1F, 1.4F}))});
    player.set_settings({.view = PlayerView::first_person});
    player.set_aim({0, 0, 1});
    player.hold(rifle, {.position = {0.2, -0.2, -0.9}});
    frame.input.press(Button::w);
    play(1);
    const glm::dvec3 muzzle = rifle.world_matrix() * glm::dvec4(0, 0, -0.7, 1);
    EXPECT_LT(muzzle.z, 0.5);
    EXPECT_TRUE(
        is_near(glm::normalize(muzzle - player.camera().eye), glm::normalize(glm::dvec3(-0.2, -0.2, 1.6)), 1e-5));
    const glm::dvec3 stock = rifle.world_matrix() * glm::dvec4(0, 0, 0.7, 1);
    EXPECT_GT(stock.z - player.camera().eye.z, player.camera().lens.near_plane);
    player.hold({});
    EXPECT_EQ(rifle.transform().scale, glm::vec3(1));
}

TEST_F(Playing, WhatItHoldsOrWearsStopsNeitherItsCapsuleNorItsCamera) {
    const Entity crate = body({.size = glm::vec3(0.5F)}, {3, 1, 0});
    Entity sword = body({.size = {0.1F, 0.1F, 2}}, {0.1, 1.3, 5}, {.type = BodyType::kinematic});
    play(0.1);
    sword.set_transform({.position = {0.1, 1.3, 0}});
    sword.set_parent(hero);
    player.set_settings({.view = PlayerView::first_person});
    player.hold(crate, {.position = {0, -0.3, -1}});
    play(0.5);
    EXPECT_TRUE(is_near(player.camera().eye, {0, 1.65, 0}, 1e-3));
    EXPECT_EQ(physics.cast_ray({0.1, 1.3, 5}, {0.1, 1.3, 0}).value().entity, sword);
    player.hold({});
    EXPECT_TRUE(crate.get<Collider>());
}

TEST_F(Playing, TheCharacterStopsWhenItsPlayerGoes) {
    frame.input.press(Button::w);
    play(0.5);
    player = Player(scene, scene.add(Character(), {.position = {9, 0, 0}}));
    run(0.5);
    EXPECT_TRUE(is_near(physics.character_state(hero).velocity, {0, 0, 0}, 1e-3));
}

TEST_F(Playing, RecordsAReplayThatIsUnderWay) {
    player.actions().replay({.steps = 60, .changes = {{0, "move_y", 1}}});
    run(0.2);
    player.actions().record();
    run(0.2);
    EXPECT_THAT(player.actions().stop_recording().changes, testing::ElementsAre(Recording::Change{0, "move_y", 1}));
}

TEST(Pause, PutsAKinematicBodyWhereItsEntityIsAndFlingsNothing) {
    Yard yard;
    Entity lift = yard.body({}, {0, 0, 0}, {.type = BodyType::kinematic});
    const Entity crate = yard.body({}, {0, 1, 0});
    yard.run(0.2);
    yard.scene.settings().physics = {.paused = true};
    lift.set_position({5, 0, 0});
    EXPECT_EQ(yard.physics.cast_ray({5, 9, 0}, {5, 0, 0}).value().entity, lift);
    lift.set_position({0, -0.3, 0});
    yard.scene.settings().physics = {};
    yard.run(step_seconds);
    EXPECT_LT(glm::length(yard.physics.velocity(lift)) + glm::length(yard.physics.velocity(crate)), 0.5);
}

TEST(Start, IsOnTheFloorOfAHallAndNotOnItsWiderRoof) {
    Yard yard;
    EXPECT_THAT([&] { return find_start(yard.scene); }, refuses("no level floor"));
    yard.block({6, 1, 20}, {.position = {0, -0.5, 0}});
    yard.block({60, 1, 60}, {.position = {0, 4.5, 0}});
    for (const double side : {-1, 1}) {
        yard.block({1, 4, 20}, {.position = {3.5 * side, 2, 0}});
        yard.block({8, 4, 1}, {.position = {0, 2, 10.5 * side}});
    }
    const Transform start = find_start(yard.scene);
    EXPECT_TRUE(is_near(start.position * glm::dvec3(1, 1, 0), {0, 0, 0}, 2));
    EXPECT_GT(std::abs((start.rotation * glm::vec3(0, 0, 1)).z), 0.9);
}

} // namespace
} // namespace gloam::test
