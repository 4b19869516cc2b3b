#include "physics/yard.h"

#include <numbers>

namespace gloam::test {
namespace {

constexpr Character standard;

/// Each runs on boxes and on triangles, whose edges behave differently.
class Walking : public YardOn<testing::TestWithParam<ColliderShape>> {
public:
    Walking() { block_shape = GetParam(); }

    void spawn(const glm::dvec3& position, const Character& character = {}) {
        hero = scene.add(character, {.position = position});
        run(0.5);
    }

    void go(const CharacterIntent& intent, double seconds, const std::function<void()>& after_each = [] {}) {
        physics.steer(hero, intent);
        run(seconds, after_each);
    }

    /// They rise along +X from 1, and end in a long landing.
    void stairs(int count, float rise, float tread) {
        for (int step = 0; step < count; ++step) {
            block({20, rise, 40}, {.position = {11 + (step * double{tread}), (step + 0.5) * rise, 0}});
        }
    }

    [[nodiscard]] CharacterState state() const { return physics.character_state(hero); }
    [[nodiscard]] glm::dvec3 feet() const { return place_of(hero); }
    [[nodiscard]] double level_speed() const { return std::hypot(state().velocity.x, state().velocity.z); }

    Entity hero;
    std::function<void()> stays_grounded = [this] { ASSERT_TRUE(state().grounded) << text_of(feet()); };
};

INSTANTIATE_TEST_SUITE_P(On, Walking, testing::Values(ColliderShape::box, ColliderShape::mesh), [](const auto& own) {
    return std::string(choice_names(own.param)[static_cast<int>(own.param)]);
});

TEST_P(Walking, SpeedsUpTurnsAndStopsAtItsRates) {
    const Entity ground = floor();
    spawn({0, 0.2, 0});
    EXPECT_NEAR(feet().y, 0, 1e-3);
    EXPECT_EQ(state().ground, ground);
    go({.direction = {5, 0, 0}, .run = true}, 0.1);
    EXPECT_NEAR(level_speed(), standard.acceleration * 0.1, 1e-2);
    run(1, stays_grounded);
    EXPECT_TRUE(is_near(state().local_velocity, {0, 0, standard.run_speed}, 1e-2));
    EXPECT_TRUE(is_near(hero.world_matrix()[2], {1, 0, 0}, 1e-5));
    go({.direction = {0.5F, 0, 0}, .facing = glm::vec3(0, 0, 1)}, 1);
    EXPECT_TRUE(is_near(state().local_velocity, {standard.walk_speed / 2, 0, 0}, 1e-2));
    go({.direction = {1, 0, 0}, .run = true}, 1);
    const double start = feet().x;
    go({}, 1);
    EXPECT_NEAR(feet().x - start, (36 / (2 * standard.deceleration)) - (3 * step_seconds), 0.01);
}

TEST_P(Walking, JumpsItsHeightOnceAndBumpsItsHead) {
    floor();
    spawn({0, 0, 0});
    double apex = 0;
    const auto measure = [&] { apex = std::max(apex, feet().y); };
    go({.jump = true}, 0.2, measure);
    EXPECT_TRUE(state().jumping && !state().grounded);
    go({.jump = true}, 1, measure);
    EXPECT_NEAR(apex, standard.jump_height, 0.005);
    EXPECT_NEAR(state().landing_speed, std::sqrt(2 * 2 * 9.81 * standard.jump_height), 0.35);

    block({4, 1, 4}, {.position = {0, 2.6, 0}});
    apex = 0;
    go({.jump = true}, 0.3, measure);
    EXPECT_NEAR(apex, 0.3, 0.005);
    EXPECT_TRUE(state().grounded);
}

TEST_P(Walking, ForgivesAJumpThatIsALittleEarlyOrLate) {
    block({2, 1, 2}, {.position = {0, -0.5, 0}});
    spawn({0, 0, 0});
    go({.jump = true}, 0.6);
    go({.jump = true}, 0.25);
    EXPECT_GT(state().velocity.y, 2);
    run(1);
    physics.steer(hero, {.direction = {1, 0, 0}});
    while (state().air_seconds < 0.07) {
        run(step_seconds);
    }
    go({.jump = true}, 0.1);
    EXPECT_GT(state().velocity.y, 2);
}

TEST_P(Walking, SlidesAlongAWallAndRestsInACorner) {
    floor();
    block({1, 3, 30}, {.position = {1.5, 1.5, 0}});
    block({30, 3, 1}, {.position = {0, 1.5, 6.5}});
    spawn({0, 0, 0});
    go({.direction = {1, 0, 1}}, 1);
    run(1, [&] { ASSERT_TRUE(is_near(state().velocity, {0, 0, standard.walk_speed / std::numbers::sqrt2}, 0.02)); });
    run(2);
    run(1, [&] { ASSERT_TRUE(is_near(feet(), {0.7, 0, 5.7}, 2e-3)); });
}

TEST_P(Walking, StandsStillOnAWalkableSlopeAndWalksUpIt) {
    ramp(44);
    spawn({0, 0.2, 0});
    const glm::dvec3 start = feet();
    run(5, stays_grounded);
    EXPECT_TRUE(is_near(feet(), start, 1e-3));
    go({.direction = {1, 0, 0}}, 2, stays_grounded);
    EXPECT_NEAR(glm::length(state().velocity), standard.walk_speed, 0.02);
}

TEST_P(Walking, SlidesOffASteepSlopeHoweverItStruggles) {
    floor();
    ramp(50);
    spawn({5, 6.3, 0});
    double height = feet().y;
    run(3, [&] {
        ASSERT_LE(feet().y, std::exchange(height, feet().y) + 1e-3);
        physics.steer(hero, {.direction = {1, 0, 0}, .run = true, .jump = feet().y > 3});
    });
    EXPECT_NEAR(feet().y, 0, 0.01);
}

TEST_P(Walking, RunsOverACrestAndDownhillWithoutBouncing) {
    block({20, 1, 20}, {.position = {10, -0.5, 0}});
    ramp(40, glm::dvec3(turn(40, {0, 0, 1}) * glm::vec3(-20, 0, 0)), 40);
    spawn({3, 0, 0});
    go({.direction = {-1, 0, 0}, .run = true}, 1, stays_grounded);
    run(1, [&] {
        stays_grounded();
        ASSERT_NEAR(state().velocity.y, -standard.run_speed * std::sin(glm::radians(40.0)), 0.1);
    });
    go({.direction = {1, 0, 0}, .run = true}, 3, stays_grounded);
    EXPECT_NEAR(feet().y, 0, 1e-3);
}

TEST_P(Walking, TakesStairsUpAndDownAtAnyPaceAndAngle) {
    floor();
    stairs(8, 0.2F, 0.28F);
    spawn({0, 0, 0});
    for (const CharacterIntent intent :
         {CharacterIntent{.direction = {0.3F, 0, 0}}, CharacterIntent{.direction = {1, 0, 0}},
          CharacterIntent{.direction = {1, 0, 0}, .run = true}, CharacterIntent{.direction = {0.5F, 0, 0.86F}}}) {
        SCOPED_TRACE(text_of(intent.direction) + (intent.run ? " running" : ""));
        const double speed = intent.direction.x * (intent.run ? standard.run_speed : standard.walk_speed);
        hero.set_position({0, 0, 0});
        go({}, 0.3);
        go(intent, 4.5 / speed, [&] {
            stays_grounded();
            ASSERT_LT(level_speed(), (1.05 * speed / intent.direction.x) + 0.01);
        });
        EXPECT_NEAR(feet().y, 1.6, 1e-3);
        go({.direction = -intent.direction, .run = intent.run}, 6 / speed, stays_grounded);
        EXPECT_NEAR(feet().y, 0, 1e-3);
    }
}

TEST_P(Walking, RunsOverHillsAndTheirTilesKilometresFromTheFirstCollider) {
    floor();
    HeightFieldData hills{.size = {200, 200}, .spacing = 0.5F};
    for (int index = 0; index < 200 * 200; ++index) {
        const glm::vec2 sample(glm::ivec2(index % 200, index / 200));
        hills.heights.push_back((3 * std::sin(sample.x / 11)) + std::cos(sample.y / 5));
    }
    const glm::dvec3 corner(4000, 300, 4000);
    scene.add(Collider{.shape = ColliderShape::height_field, .height_field = HeightField(hills)}, {.position = corner});
    spawn(corner + glm::dvec3(45, 5, 50));
    run(0.5);
    go({.direction = {1, 0, 0.8F}, .run = true}, 0.3);
    run(6, [&] {
        stays_grounded();
        ASSERT_NEAR(glm::length(state().velocity), standard.run_speed, 0.6);
    });
    go({}, 0.5);
    const glm::dvec3 start = feet();
    run(3, stays_grounded);
    EXPECT_TRUE(is_near(feet(), start, 5e-3));
}

TEST_P(Walking, StandsStillOnStairs) {
    floor();
    stairs(8, 0.2F, 0.28F);
    spawn({0, 0, 0});
    go({.direction = {1, 0, 0}}, 0.4);
    for (int pause = 0; pause < 10; ++pause) {
        go({.direction = {1, 0, 0}}, 0.1);
        go({}, 0.2);
        const glm::dvec3 start = feet();
        run(0.5, stays_grounded);
        EXPECT_TRUE(is_near(feet(), start, 2e-3));
    }
}

TEST_P(Walking, StepsNoHigherThanItMay) {
    floor();
    block({4, 0.34F, 4}, {.position = {3, 0.17, 0}});
    block({4, 0.38F, 4}, {.position = {-3, 0.19, 0}});
    spawn({0, 0, 0});
    go({.direction = {1, 0, 0}}, 1);
    EXPECT_NEAR(feet().y, 0.34, 1e-3);
    go({.direction = {-1, 0, 0}, .run = true}, 2);
    EXPECT_TRUE(is_near(feet(), {-0.7, 0, 0}, 2e-3));
}

TEST_P(Walking, RidesPlatformsThatRiseSinkAndTurn) {
    Entity platform = block({6, 1, 6}, {.position = {0, -0.5, 0}});
    platform.set(Body{.type = BodyType::kinematic});
    spawn({2, 0, 0});
    const auto stays_aboard = [&] {
        stays_grounded();
        ASSERT_TRUE(is_near(glm::inverse(platform.world_matrix()) * glm::dvec4(feet(), 1), {2, 0.5, 0}, 0.005));
        ASSERT_LT(glm::length(state().velocity), 0.05);
    };
    for (const glm::vec3 velocity : {glm::vec3(3, 0, 1), glm::vec3(0, 4, 0), glm::vec3(-2, -5, 0), glm::vec3(0)}) {
        physics.set_velocity(platform, velocity);
        run(1, stays_aboard, 1.0 / 144);
    }
    physics.set_spin(platform, {0, 90, 0});
    run(1, stays_aboard);
    EXPECT_TRUE(is_near(hero.world_matrix()[2], {1, 0, 0}, 1e-3));

    physics.set_spin(platform, {0, 0, 0});
    physics.set_velocity(platform, {5, 0, 0});
    run(0.1);
    go({.jump = true}, 1);
    EXPECT_TRUE(is_near(glm::inverse(platform.world_matrix()) * glm::dvec4(feet(), 1), {2, 0.5, 0}, 0.1));
}

TEST_P(Walking, PushesCratesThatItIsStrongEnoughFor) {
    floor();
    const Entity light = body({}, {1.5, 0.5, 0}, {.mass = 20});
    const Entity heavy = body({}, {-1.5, 0.5, 0}, {.mass = 500});
    spawn({0, 0, 0});
    go({.direction = {1, 0, 0}}, 2, stays_grounded);
    EXPECT_GT(place_of(light).x, 4);
    EXPECT_NEAR(place_of(light).x - feet().x, 0.8, 0.1);
    EXPECT_NEAR(place_of(light).y, 0.5, 0.02);
    go({.direction = {-1, 0, 0}}, 4);
    EXPECT_NEAR(place_of(heavy).x, -1.5, 0.01);
    EXPECT_NEAR(feet().x, -0.7, 0.01);
    go({.direction = {-0.6F, 0, 0}, .jump = true}, 0.6);
    go({}, 1);
    EXPECT_EQ(state().ground, heavy);
}

TEST_P(Walking, IsShovedByADoorButNotByABallAndStopsAtOthers) {
    floor();
    spawn({0, 0, 0});
    const Entity ball = body({.shape = ColliderShape::sphere, .radius = 0.1F}, {0, 1.2, 2});
    physics.set_velocity(ball, {0, 0, -30});
    run(1);
    EXPECT_TRUE(is_near(feet(), {0, 0, 0}, 1e-3));
    EXPECT_GT(place_of(ball).z, 0);
    Entity door = block({1, 3, 3}, {.position = {-1, 1.5, 0}});
    door.set(Body{.type = BodyType::kinematic});
    physics.set_velocity(door, {2, 0, 0});
    run(1);
    EXPECT_NEAR(feet().x, 1.8, 0.04);
    door.destroy();
    const Entity other = scene.add(Character(), {.position = {4, 0, feet().z}});
    go({.direction = {1, 0, 0}}, 2, [&] { ASSERT_GT(glm::distance(feet(), place_of(other)), 0.57); });
}

TEST_P(Walking, SetsOffTriggersAndContactsAndCanBeThrown) {
    const Entity ground = floor();
    const Entity trigger = scene.add(Collider{.is_trigger = true}, {.position = {2, 1, 0}});
    std::vector<std::pair<Entity, bool>> events;
    const Subscription listening =
        physics.on_contact([&](const Contact& contact) { events.emplace_back(contact.first, contact.began); });
    spawn({0, 0, 0});
    go({.direction = {1, 0, 0}}, 2);
    physics.add_impulse(hero, {0, 700, 0});
    run(0.5);
    EXPECT_NEAR(feet().y, 5 - (9.81 / 4), 0.01);
    EXPECT_EQ(events, (std::vector<std::pair<Entity, bool>>{
                          {ground, true}, {trigger, true}, {trigger, false}, {ground, false}}));
}

TEST_P(Walking, ComesToRestInAPitOfSteepSlopesAndCanJump) {
    for (const float heading : {0.0F, 120.0F, 240.0F}) {
        const glm::quat rotation = turn(heading, {0, 1, 0}) * turn(65, {0, 0, 1});
        block({20, 1, 20}, {rotation * glm::vec3(0, -0.5F, 0), rotation});
    }
    spawn({0.3, 3, 0.2});
    run(2);
    const glm::dvec3 bottom = feet();
    EXPECT_NEAR(bottom.y, (0.3 / std::cos(glm::radians(65.0))) - 0.3, 0.02);
    run(1, [&] { ASSERT_TRUE(is_near(feet(), bottom, 2e-3)); });
    go({.direction = {1, 0, 0}}, 1);
    go({.jump = true}, 0.3);
    EXPECT_GT(feet().y, bottom.y + 1);
}

TEST_P(Walking, SlidesAlongAnUnwalkableRampWithoutJitterOrRising) {
    floor();
    ramp(55, {1, 0, 0});
    spawn({0, 0, 0});
    go({.direction = {1, 0, 1}, .run = true}, 0.7);
    const double x = feet().x;
    run(3, [&] {
        stays_grounded();
        ASSERT_TRUE(is_near(feet(), {x, 0, feet().z}, 2e-3));
        ASSERT_NEAR(state().velocity.z, standard.run_speed / std::numbers::sqrt2, 0.02);
    });
}

TEST_P(Walking, LandsOnOrFallsFromACubesEdgeAndGainsNoSpeed) {
    floor();
    block({8, 1, 8}, {.position = {4, 0.5, 0}});
    spawn({-9, 0, 0});
    const double gravity = 2 * 9.81;
    int landings = 0;
    for (int attempt = 0; attempt < 50; ++attempt) {
        SCOPED_TRACE(attempt);
        hero.set_position({-3.2 + (attempt * 0.05), 0, 0});
        go({}, 0.2);
        physics.set_velocity(hero, {standard.walk_speed, 0, 0});
        // Its energy never rises, and pushing on adds nothing to its pace.
        go({.direction = {1, 0, 0}, .jump = true}, 1.5, [&] {
            const double height = feet().y - (state().velocity.y * step_seconds / 2);
            const double energy = (std::pow(glm::length(state().velocity), 2) / 2) + (gravity * height);
            ASSERT_LT(energy, 1.03 * ((std::pow(standard.walk_speed, 2) / 2) + (gravity * standard.jump_height)));
            ASSERT_LT(level_speed(), 1.02 * standard.walk_speed);
        });
        EXPECT_TRUE(state().grounded);
        EXPECT_NEAR(feet().y, std::round(feet().y), 1e-3);
        landings += feet().y > 0.5 ? 1 : 0;
    }
    EXPECT_THAT(landings, testing::AllOf(testing::Gt(10), testing::Lt(40)));
}

TEST_P(Walking, KeepsItsMotionWhenItsSettingsOrHeadingAreSet) {
    floor();
    spawn({0, 0, 0}, {.turn_speed = 0});
    go({.direction = {1, 0, 0}}, 0.5);
    const double start = feet().x;
    run(
        1,
        [&] {
            hero.set(Character{.height = 1.2F, .turn_speed = 0});
            hero.set_transform({feet(), turn(static_cast<float>(scene.time()) * 45, {0, 1, 0})});
            stays_grounded();
        },
        1.0 / 144);
    EXPECT_NEAR(feet().x - start, standard.walk_speed, 1e-3);
    EXPECT_TRUE(is_near(hero.world_matrix()[2], {1, 0, 0}, 1e-4));
    EXPECT_THAT([&] { hero.set(Character{.height = 0.5F}); }, refuses("twice the radius"));
}

} // namespace
} // namespace gloam::test
