#include "navigation/ground.h"

#include <gloam/water.h>

namespace gloam::test {
namespace {

using glm::dvec3;
using Surface = GroundOn<testing::Test>;
using enum PathStatus;

constexpr dvec3 west{-5, 0, 0};
constexpr dvec3 east{5, 0, 0};

TEST_F(Surface, GivesAStraightLineAcrossOpenGround) {
    slab(100);
    const NavigationPath path = navigation.find_path({-90, 0, -71.3}, {85, 1.7, 40});
    EXPECT_EQ(path.status, complete);
    ASSERT_EQ(path.points.size(), 2);
    EXPECT_TRUE(is_near(path.points[0], {-90, 0, -71.3}, 1e-3));
    EXPECT_TRUE(is_near(path.points[1], {85, 0, 40}, 1e-3));
}

TEST_F(Surface, GoesRoundAPillarByItsTangents) {
    slab();
    scene.add(Collider{.shape = ColliderShape::capsule, .radius = 2, .height = 20});
    const NavigationPath path = navigation.find_path(west, east);
    const auto length_around = [](double radius) {
        return 2 * (std::sqrt(25 - (radius * radius)) + (radius * std::asin(radius / 5)));
    };
    EXPECT_EQ(path.status, complete);
    EXPECT_GT(path.length(), length_around(2.25));
    EXPECT_LT(path.length(), length_around(2.3) * 1.06);
}

TEST_F(Surface, FitsDoorsToEachWalkersSize) {
    slab();
    wall_with_gap(0.8, 4.03);
    solid({-0.1, 2, 3}, {0.1, 3, 5});
    const NavigationPath path = navigation.find_path(west, east);
    EXPECT_EQ(path.status, complete);
    EXPECT_NEAR(path.length(), 2 * std::hypot(5, 4), 0.6);
    EXPECT_EQ(way(west, east, {.radius = 0.42F}), unreachable);
    EXPECT_EQ(way(west, east, {.height = 2.05F}), unreachable);
    EXPECT_FALSE(navigation.is_clear(west, east));
    EXPECT_TRUE(navigation.is_clear({-5, 0, 4.03}, {5, 0, 4.03}));
}

TEST(Slanting, DoorsOfAMetreAreOpenAndTheThinnestWallsAreShut) {
    for (const float degrees : {7.0F, 30.0F, 45.0F, 62.0F}) {
        Ground ground;
        ground.slab();
        const glm::quat rotation = turn(degrees, {0, 1, 0});
        const Mesh sheet(shapes::sheet({20, 6}, {2, 2}));
        Entity half = ground.scene.add(Collider{.shape = ColliderShape::mesh, .mesh = sheet},
                                       {rotation * glm::vec3(10, 0, 0), rotation});
        ground.scene.add(Collider{.shape = ColliderShape::mesh, .mesh = sheet},
                         {rotation * glm::vec3(-10, 0, 0), rotation});
        const dvec3 side = rotation * glm::vec3(0, 0, 4);
        EXPECT_EQ(ground.way(side, -side), unreachable) << degrees;
        half.set_position(rotation * glm::vec3(11, 0, 0));
        EXPECT_EQ(ground.way(side, -side), complete) << degrees;
    }
}

TEST(Climbing, TakesTheStepsAndSlopesThatACharacterDoes) {
    for (const double height : {0.34, 0.38}) {
        Ground ground;
        ground.slab();
        ground.solid({0, 0, -10}, {10, height, 10});
        EXPECT_EQ(ground.way(west, {5, height, 0}), height < 0.35 ? complete : unreachable);
    }
    for (const float degrees : {45.0F, 47.0F}) {
        Ground ground;
        ground.slab();
        ground.ramp(degrees, {0, 0, 0}, 12);
        EXPECT_EQ(ground.way(west, {3, 3 * std::tan(glm::radians(degrees)), 0}), degrees < 46 ? complete : unreachable);
    }
}

TEST_F(Surface, HasNoFloorWithinASolidAndKeepsClearOfLedges) {
    slab();
    solid({-3, -0.5, -3}, {3, 8, 3});
    EXPECT_FALSE(navigation.nearest({0, 0, 0}, 3.2));
    EXPECT_TRUE(is_near(navigation.nearest({1, 0, 0}).value(), {3.35, 0, 0}, 0.06));
    EXPECT_TRUE(is_near(navigation.nearest({12, 0, 0}).value(), {9.75, 0, 0}, 0.06));
    EXPECT_EQ(way({50, 0, 0}, west), no_start);
}

TEST_F(Surface, JoinsStoreysAndEndsAsNearAsItCanToALockedCell) {
    house();
    const NavigationPath up = navigation.find_path({0, 0, -3}, {0, 6, 3});
    EXPECT_EQ(up.status, complete);
    EXPECT_GT(up.length(), 40);
    EXPECT_TRUE(is_near(up.points.back(), {0, 6, 3}, 0.01));
    const NavigationPath locked = navigation.find_path({0, 0, -3}, {-4, 3, 1.5});
    EXPECT_EQ(locked.status, unreachable);
    EXPECT_TRUE(is_near(locked.points.back(), {-2.65, 3, 1.5}, 0.1));
}

TEST_F(Surface, PicksRandomPointsEvenlyFromWhatCanBeReached) {
    slab();
    wall_with_gap(0);
    int near = 0;
    for (int count = 0; count < 1000; ++count) {
        const dvec3 point = navigation.random_point({-0.4, 0, 0}, 8).value();
        ASSERT_LT(point.x, -0.39);
        ASSERT_LE(glm::distance(point, dvec3(-0.4, 0, 0)), 8.1);
        near += glm::distance(point, dvec3(-0.4, 0, 0)) < 4 ? 1 : 0;
    }
    EXPECT_NEAR(near, 250, 50);
}

TEST_F(Surface, FollowsASlidingDoorAndAHingedOne) {
    slab();
    wall_with_gap(1.2);
    const Collider leaf{.size = {0.1F, 2.4F, 1.1F}};
    Entity door = body(leaf, {0, 1.25, 0}, {.type = BodyType::kinematic});
    EXPECT_EQ(way(west, east), unreachable);
    physics.set_velocity(door, {0, 3, 0});
    run(1);
    EXPECT_EQ(way(west, east), complete);
    door.destroy();

    door = body(leaf, {0, 1.25, 0});
    door.set(Joint{.type = JointType::hinge, .anchor = {0, 0, 0.5F}, .min = 0, .max = 90});
    run(0.5);
    EXPECT_EQ(way(west, east), unreachable);
    door.set(Joint{.type = JointType::hinge, .anchor = {0, 0, 0.5F}, .min = 0, .max = 90, .motor_speed = 120});
    run(1.5);
    EXPECT_EQ(way(west, east), complete);
}

TEST_F(Surface, FollowsObstaclesButNotTriggersCharactersOrIgnoredLayers) {
    slab();
    wall_with_gap(1.2);
    scene.add(Collider{.size = {1, 4, 2}, .is_trigger = true});
    Entity bystander = scene.add(Character{});
    EXPECT_EQ(way(west, east), complete);
    bystander.destroy();
    Entity crate = body({.layer = 3}, {0, 6, 0});
    run(2);
    EXPECT_EQ(way(west, east), unreachable);
    EXPECT_EQ(way(west, east, {.ignored_layers = 8}), complete);
    scene.settings().navigation = {.ignored_layers = 8};
    EXPECT_EQ(way(west, east), complete);
    scene.settings().navigation = {};
    EXPECT_EQ(way(west, east), unreachable);
    crate.destroy();
    EXPECT_EQ(way(west, east), complete);
}

TEST_F(Surface, FollowsACraterAndRemakesOnlyWhatItTouches) {
    HeightField field({.size = {81, 81}, .spacing = 0.5F, .heights = std::vector<float>(6561)});
    scene.add(Collider{.shape = ColliderShape::height_field, .height_field = field}, {.position = {-20, 0, -20}});
    const std::vector<NavigationPiece> before = navigation.pieces({}, 30);
    EXPECT_TRUE(navigation.is_clear(west, east));
    field.crater({.center = {20, 20}, .radius = 3}, 4);
    EXPECT_FALSE(navigation.is_clear(west, east));
    EXPECT_GT(navigation.find_path(west, east).length(), 10.8);
    const std::vector<NavigationPiece> after = navigation.pieces({}, 30);
    ASSERT_EQ(after.size(), 64);
    const auto is_new = [&](const NavigationPiece& piece) {
        return std::ranges::find(before, piece.mesh, &NavigationPiece::mesh) == before.end();
    };
    EXPECT_EQ(std::ranges::count_if(after, is_new), 4);
}

TEST_F(Surface, LiesOnTerrainAndKeepsOutOfDeepWater) {
    const HeightField field = make_height_field({61, 61}, 0.5F, {.height = 4, .hill_size = 30});
    scene.add(Collider{.shape = ColliderShape::height_field, .height_field = field});
    const double level = field.height_at({15, 15}) + 0.9;
    scene.add(Water{}, {.position = {0, level, 0}});
    for (int count = 0; count < 200; ++count) {
        const dvec3 point = navigation.random_point({15, level, 15}, 30).value();
        ASSERT_NEAR(point.y, field.height_at({point.x, point.z}), 0.04);
        ASSERT_GT(point.y, level - 1.04);
    }
    scene.add(Water{}, {.position = {0, 20, 0}});
    EXPECT_FALSE(navigation.nearest({15, level, 15}, 10));
}

TEST_F(Surface, KnowsAGoalIsCutOffWithoutSearchingAHugeWorld) {
    slab(100'000);
    solid({20, 0, -2}, {24, 5, 2});
    const NavigationPath path = navigation.find_path({}, {22, 5, 0});
    EXPECT_EQ(path.status, unreachable);
    EXPECT_NEAR(glm::distance(path.points.back(), dvec3(22, 0, 0)), 2.35, 0.1);
}

TEST_F(Surface, WorksFarFromTheOrigin) {
    const dvec3 far(4e6, 1000, -3e6);
    solid(far - dvec3(10, 1, 10), far + dvec3(10, 0, 10));
    solid(far - dvec3(1, 0, 1), far + dvec3(1, 3, 1));
    EXPECT_NEAR(navigation.find_path(far + west, far + east).length(), 10.5, 0.2);
}

TEST_F(Surface, RefusesBadInput) {
    EXPECT_EQ(way(west, east), no_start);
    EXPECT_THAT(navigation.pieces({}, 10), testing::IsEmpty());
    EXPECT_THAT([&] { way({NAN, 0, 0}, east); }, refuses("from: must be finite"));
    EXPECT_THAT([&] { way(west, east, {.radius = -1}); }, refuses("radius"));
    EXPECT_THAT([&] { std::ignore = navigation.nearest(west, 1000); }, refuses("reach: must be from 0 to 100"));
    scene.settings().navigation.muffling = 2;
    EXPECT_THAT([&] { return navigation.nearest({0, 0, 0}); }, refuses("navigation.muffling"));
    scene.settings().navigation = {};
    EXPECT_THAT([&] { navigation.go_to(slab(100'000), {}); }, refuses("it is not an agent"));
    EXPECT_THAT([&] { navigation.prepare({dvec3(-1e5), dvec3(1e5)}); }, refuses("too much surface"));
}

} // namespace
} // namespace gloam::test
