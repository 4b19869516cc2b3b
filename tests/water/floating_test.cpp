#include "physics/yard.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace gloam::test {
namespace {

constexpr Water calm{.wave_height = 0};
constexpr Water swell{.wave_height = 1, .wave_length = 20};

struct Floating : YardOn<testing::Test> {
    Entity drop(const Collider& collider, float mass, const glm::dvec3& position) {
        Entity entity = scene.add(collider, {.position = position});
        entity.set(Body{.mass = mass});
        return entity;
    }
    /// Two metres square and one high.
    Entity drop_raft(float density, const glm::dvec3& position = {0, 1, 0}) {
        return drop({.size = {2, 1, 2}}, 4 * density, position);
    }
    [[nodiscard]] double height_at(const glm::dvec3& position) const {
        return water_at(scene, position).value().height;
    }
};

TEST_F(Floating, ABodyDisplacesItsOwnWeight) {
    scene.add(calm, {.position = {0, 3, 0}});
    const Entity half = drop_raft(500, {0, 5, 0});
    const Entity quarter = drop_raft(250, {5, 0, 0});
    const Entity ball = drop({.shape = ColliderShape::sphere}, 500 * std::numbers::pi_v<float> / 6, {10, 4, 0});
    const Entity stone = drop_raft(2500, {15, 4, 0});
    scene.update(15);
    EXPECT_NEAR(place_of(half).y, 3, 0.005);
    EXPECT_NEAR(place_of(quarter).y, 3.25, 0.005);
    EXPECT_NEAR(place_of(ball).y, 3, 0.005);
    EXPECT_LT(place_of(stone).y, -20);
}

TEST_F(Floating, OnlyWhatIsInItsBoxFloats) {
    Water pool = calm;
    pool.width = 10;
    pool.length = 2;
    pool.depth = 3;
    scene.add(pool, {.rotation = turn(90, {0, 1, 0}), .scale = {2, 1, 1}});
    const Entity inside = drop_raft(500, {0, 1, 9});
    const Entity beside = drop_raft(500, {4, 1, 0});
    const Entity below = drop_raft(500, {0, -4, 0});
    scene.update(10);
    EXPECT_NEAR(place_of(inside).y, 0, 0.01);
    EXPECT_LT(place_of(beside).y, -100);
    EXPECT_LT(place_of(below).y, -100);
}

TEST_F(Floating, ABodyRidesTheWaves) {
    scene.add(swell);
    const Entity cork = drop({.size = {0.4F, 0.1F, 0.4F}}, 8, {0, 0, 0});
    scene.update(4);
    double highest = 0;
    for (int step = 0; step < 1200; ++step) {
        scene.update(step_seconds);
        ASSERT_NEAR(place_of(cork).y, height_at(place_of(cork)), 0.04);
        highest = std::max(highest, place_of(cork).y);
    }
    EXPECT_GT(highest, 0.3);
}

TEST_F(Floating, ACurrentCarriesABody) {
    Water river = calm;
    river.current = {2, 0, 0};
    scene.add(river, {.rotation = turn(90, {0, 1, 0})});
    const Entity raft = drop_raft(500);
    scene.update(30);
    EXPECT_TRUE(is_near(physics.velocity(raft), {0, 0, -2}, 0.5));
}

TEST_F(Floating, ItRepeatsAtAnyFrameRate) {
    const auto place_after = [&](int frames) {
        scene = engine.create_scene();
        scene.add(swell);
        const Entity raft = drop_raft(400);
        for (int frame = 0; frame < frames; ++frame) {
            scene.update(4.0 / frames);
        }
        return place_of(raft);
    };
    EXPECT_EQ(place_after(8), place_after(512));
}

TEST_F(Floating, WavesHaveTheirHeightAndSpeed) {
    scene.add(swell, {.position = {1e6, 7, 0}});
    constexpr int count = 4000;
    double mean = 0;
    double variance = 0;
    double rise_error = 0;
    double rise = 0;
    for (int index = 0; index < count; ++index) {
        const glm::dvec3 place(index * 13.7, 0, index * index % 997);
        const WaterSurface surface = water_at(scene, place).value();
        mean += (surface.height - 7) / count;
        variance += std::pow(surface.height - 7, 2) / count;
        // The water at the surface stays there.
        constexpr double moment = 0.01;
        scene.update(moment);
        const double seen = (height_at(place + (glm::dvec3(surface.velocity) * moment)) - surface.height) / moment;
        rise += std::abs(seen);
        rise_error += std::abs(seen - surface.velocity.y);
    }
    EXPECT_NEAR(mean, 0, 0.02);
    EXPECT_NEAR(4 * std::sqrt(variance), swell.wave_height, 0.06);
    EXPECT_LT(rise_error, 0.4 * rise);
}

TEST_F(Floating, TheQueryFindsTheWaterAroundOrBelow) {
    EXPECT_FALSE(water_at(scene, {0, 0, 0}));
    EXPECT_FALSE(add_ripple(scene, {0, 0, 0}));
    scene.add(calm);
    scene.add(Water{.width = 4, .length = 4, .depth = 2, .wave_height = 0}, {.position = {0, 10, 0}});
    EXPECT_EQ(height_at({0, 20, 0}), 10);
    EXPECT_EQ(height_at({0, 9, 0}), 10);
    EXPECT_EQ(height_at({0, 7, 0}), 0);
    EXPECT_EQ(height_at({3, 9, 0}), 0);
    EXPECT_EQ(height_at({0, -1e4, 0}), 0);
    EXPECT_TRUE(add_ripple(scene, {0, 0, 0}));
}

TEST_F(Floating, BadValuesAreRefused) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_THAT([&] { scene.add(Water{.wave_length = 0}); }, refuses("wave_length"));
    EXPECT_THAT([&] { return water_at(scene, {0, nan, 0}); }, refuses("position"));
    EXPECT_THAT([&] { add_ripple(scene, {0, 0, 0}, {.strength = 2}); }, refuses("strength"));
}

} // namespace
} // namespace gloam::test
