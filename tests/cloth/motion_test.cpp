#include "cloth/tailor.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::test {
namespace {

using testing::DoubleNear;

constexpr double gravity = 9.81;
constexpr ClothCollider ground{.shape = ClothColliderShape::ground};

glm::quat turn(double angle, const glm::vec3& axis) {
    return glm::angleAxis(static_cast<float>(angle), axis);
}

/// Lays a sheet flat.
Transform lying_at(const glm::dvec3& position) {
    return {.position = position, .rotation = turn(-pi / 2, {1, 0, 0})};
}

/// Notes a figure in the test's report.
double noted(const std::string& name, double value) {
    testing::Test::RecordProperty(name, std::to_string(value));
    return value;
}

using Fabric = Tailor;

TEST_F(Fabric, FallsByHalfGTSquaredInAVacuum) {
    const Entity sheet = add_cloth(shapes::sheet({1, 1}, {4, 4}), {.drag = 0, .damping = 0}, {.position = {1e6, 0, 0}});
    run(0.5);
    EXPECT_THAT(box_around(masses(sheet)).center(), is_near({1e6, -gravity / 8, 0}, 0.003));
}

TEST_F(Fabric, ReachesAFlatPlatesTerminalSpeedAndStopsAtItsRange) {
    const Entity sheet = add_cloth(shapes::sheet({1, 1}, {4, 4}), {.damping = 0, .range = 1}, lying_at({0, 0, 0}));
    run(0.6);
    const double before = masses(sheet)[0].y;
    run(0.1);
    EXPECT_THAT((before - masses(sheet)[0].y) / 0.1, DoubleNear(std::sqrt(2 * 0.2 * gravity / (1.2 * 1.2)), 0.02));
    run(0.6);
    EXPECT_THAT(masses(sheet)[0].y, DoubleNear(-1 - std::sqrt(0.5), 1e-3));
    EXPECT_THAT(scene.bounds().min.y, DoubleNear(masses(sheet)[0].y, 1e-3));
}

TEST_F(Fabric, HangsWithUnderThreePercentOfStretch) {
    const Entity curtain = add_curtain(48);
    const Entity by_corners = add_cloth(shapes::sheet({1, 1}, {24, 24}), {.damping = 3}, lying_at({3, 0, 0}));
    pin(by_corners, {-0.5, 0.5, 0}, {});
    pin(by_corners, {0.5, 0.5, 0}, {});
    run(2);
    EXPECT_LT(noted("curtain", worst_stretch(curtain)), 0.03);
    EXPECT_LT(noted("by corners", worst_stretch(by_corners)), 0.03);
    EXPECT_THAT(box_around(masses(by_corners)).size().y, DoubleNear(1, 0.05));
}

TEST_F(Fabric, ABigSheetHangsByTwoCornersWithUnderThreePercentOfStretch) {
    const Entity sheet = add_cloth(shapes::sheet({4, 4}, {48, 48}), {.damping = 3});
    pin(sheet, {-2, 2, 0}, {});
    pin(sheet, {2, 2, 0}, {});
    run(1);
    EXPECT_LT(noted("stretch", worst_stretch(sheet)), 0.03);
}

TEST_F(Fabric, SeamsAndSplitNormalsAreWelded) {
    // Each triangle has vertices of its own, a rounding error away from its neighbours', and half are turned over.
    const MeshData whole = shapes::sheet({1, 1}, {8, 8});
    MeshData split;
    Random random;
    for (std::size_t corner = 0; corner < whole.indices.size(); ++corner) {
        const std::size_t from = corner % 6 < 4 ? corner : corner + 9 - (2 * (corner % 6));
        split.positions.push_back(whole.positions[whole.indices[from]] + random.in_cube(-1e-7F, 1e-7F));
        split.normals.push_back(random.in_cube(0.1F, 1));
        split.uv0.emplace_back(random.in_cube(0, 1));
    }
    const Entity clean = add_curtain(8);
    const Entity patchwork = add_cloth(split);
    pin(patchwork, {0, 0.5, 0}, {1, 0, 0});
    settings.wind = {.velocity = {0, 0, 3}, .gusts = 0};
    run(0.5);
    ASSERT_EQ(masses(patchwork).size(), 64);
    const Bounds expected = box_around(masses(clean));
    EXPECT_GT(expected.max.z, 0.3);
    EXPECT_THAT(box_around(masses(patchwork)).max, is_near(expected.max, 0.005));
    EXPECT_THAT(box_around(masses(patchwork)).min, is_near(expected.min, 0.005));
}

TEST_F(Fabric, ATeleportOrAHitchDoesNotBurstIt) {
    Entity curtain = add_curtain();
    run(0.2);
    const Points before = masses(curtain);
    const Transform far_away{.position = {500, 20, -3}, .rotation = turn(2, {0, 1, 0})};
    curtain.set_transform(far_away);
    run(0.1);
    const Points after = masses(curtain);
    for (std::size_t mass = 0; mass < before.size(); ++mass) {
        ASSERT_THAT(after[mass], is_near(far_away.matrix() * glm::dvec4(before[mass], 1), 0.005));
    }

    settings.wind.velocity = {3, 0, 4};
    for (const glm::dvec3& place : {glm::dvec3(504, 20, -3), glm::dvec3(0)}) {
        curtain.set_position(place);
        scene.update(1);
        for (int frame = 0; frame < 8; ++frame) {
            EXPECT_LT(worst_stretch(curtain), 0.03);
            run(1.0 / 30);
        }
    }
}

TEST_F(Fabric, ASteadySpeedIsNoTeleportAndFeelsAsAWindDoes) {
    Entity curtain = add_curtain(8, {.damping = 0});
    run(0.7, 60, [&](double time) { curtain.set_position({0, 0, -20 * time}); });
    EXPECT_GT(box_around(masses(curtain)).size().z, 0.9);
    EXPECT_LT(worst_stretch(curtain), 0.03);
}

TEST_F(Fabric, TheFrameRateDoesNotChangeIt) {
    std::vector<Points> results;
    for (const double frame_rate : {30.0, 60.0, 144.0}) {
        scene = engine().create_scene();
        scene.settings().wind.velocity = {1, 0, 3};
        const Entity curtain = add_curtain(6);
        run(0.5, frame_rate);
        results.push_back(masses(curtain));
    }
    for (std::size_t mass = 0; mass < results[0].size(); ++mass) {
        EXPECT_THAT(results[0][mass], is_near(results[1][mass], 1e-3));
        EXPECT_THAT(results[2][mass], is_near(results[1][mass], 1e-3));
    }
}

TEST_F(Fabric, DrapesOverASphereAndABoxAndLiesOnTheGround) {
    scene.add(ground);
    scene.add(ClothCollider{.radius = 0.1F, .friction = 1}, {.position = {0, 0.3, 0}, .scale = glm::vec3(2)});
    scene.add(ClothCollider{.shape = ClothColliderShape::box, .size = glm::vec3(0.4F)},
              {.position = {3, 0.2, 0}, .rotation = turn(0.5, {0, 1, 0})});
    const MeshData sheet = shapes::sheet({1.2F, 1.2F}, {21, 21});
    const Entity on_sphere = add_cloth(sheet, {.range = 1}, lying_at({0, 0.55, 0}));
    const Entity on_box = add_cloth(sheet, {.range = 1}, lying_at({3, 0.45, 0}));
    run(1);
    for (const glm::dvec3& mass : masses(on_sphere)) {
        ASSERT_GT(glm::distance(mass, {0, 0.3, 0}), 0.209);
    }
    EXPECT_THAT(box_around(masses(on_sphere)).max.y, DoubleNear(0.51, 0.005));
    EXPECT_THAT(box_around(masses(on_box)).max.y, DoubleNear(0.41, 0.02));
    EXPECT_THAT(box_around(masses(on_box)).min.y, DoubleNear(0.01, 1e-4));
}

TEST_F(Fabric, FrictionFollowsCoulombsLaw) {
    constexpr double slope = 0.5;
    const Transform place{.position = {0, 0, 0}, .rotation = turn(slope - (pi / 2), {1, 0, 0})};
    Entity floor = scene.add(ClothCollider{.shape = ClothColliderShape::ground, .friction = 0.6F},
                             {.rotation = turn(slope, {1, 0, 0})});
    const Entity sheet = add_cloth(shapes::sheet({1, 1}, {3, 3}), {.drag = 0, .damping = 0, .thickness = 0}, place);
    run(0.3);
    EXPECT_LT(glm::length(box_around(masses(sheet)).center()), 0.002);
    floor.set(ClothCollider{.shape = ClothColliderShape::ground, .friction = 0.2F});
    run(0.5);
    EXPECT_THAT(glm::length(box_around(masses(sheet)).center()),
                DoubleNear(gravity * (std::sin(slope) - (0.2 * std::cos(slope))) / 8, 0.01));
}

/// Hips at the origin, which are a skin's second joint, and two legs.
class Figure : public Tailor {
public:
    static constexpr float leg_radius = 0.08F;
    static constexpr float leg_length = 0.8F;

    Figure() {
        hips.set_parent(root);
        scene.add(ClothCollider{.radius = 0.165F}, {.position = {0, -0.02, 0}}).set_parent(hips);
        for (Entity& leg : legs) {
            leg.set_parent(hips);
            const ClothCollider capsule{.shape = ClothColliderShape::capsule,
                                        .radius = leg_radius,
                                        .height = leg_length + (2 * leg_radius),
                                        .friction = 0.2F};
            scene.add(capsule, {.position = {0, -leg_length / 2, 0}}).set_parent(leg);
        }
        swing(0);
    }

    void swing(double angle) {
        legs[0].set_transform({.position = {-0.08, -0.12, 0}, .rotation = turn(angle, {1, 0, 0})});
        legs[1].set_transform({.position = {0.08, -0.12, 0}, .rotation = turn(-angle, {1, 0, 0})});
    }

    /// It is pinned where y is 0.
    Entity wear(MeshData mesh, const Cloth& cloth = {}) {
        const std::size_t count = mesh.positions.size();
        mesh.joint_weights = {{std::vector(count, glm::u16vec4(1)), std::vector(count, glm::vec4(1, 0, 0, 0))}};
        Entity garment = add_cloth(mesh, cloth);
        garment.set(Skin{{root, hips}, {glm::mat4(1), glm::mat4(1)}});
        pin(garment, {}, {2, 0.001F, 2});
        return garment;
    }

    /// A sheet rolled into a cone, with a seam.
    static MeshData skirt() {
        MeshData mesh = shapes::sheet({1, 1}, {41, 13});
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const glm::dvec2 uv = mesh.uv0[vertex];
            const double radius = 0.18 + (0.3 * uv.y);
            mesh.positions[vertex] = {radius * std::sin(2 * pi * uv.x), -0.5 * uv.y, radius * std::cos(2 * pi * uv.x)};
        }
        return mesh;
    }

    /// How often the hem winds round a leg, and how near any mass comes to its bone.
    std::pair<double, double> fit(const Entity& garment, const Entity& leg) {
        const Points now = masses(garment);
        const Points at_rest = rest(garment);
        const glm::dmat4 to_leg = glm::inverse(leg.world_matrix());
        std::vector<std::pair<double, double>> hem; // each mass's bearing at rest, and now
        double nearest = 1;
        for (std::size_t mass = 0; mass < now.size(); ++mass) {
            const glm::dvec3 place = to_leg * glm::dvec4(now[mass], 1);
            nearest = std::min(nearest, glm::distance(place, {0, std::clamp<double>(place.y, -leg_length, 0), 0}));
            if (at_rest[mass].y < -0.499) {
                hem.emplace_back(std::atan2(at_rest[mass].x, at_rest[mass].z), std::atan2(place.x, place.z));
            }
        }
        std::ranges::sort(hem);
        double angle = 0;
        for (std::size_t index = 0; index < hem.size(); ++index) {
            angle += std::remainder(hem[(index + 1) % hem.size()].second - hem[index].second, 2 * pi);
        }
        return {angle / (2 * pi), nearest};
    }

    Entity root = scene.add();
    Entity hips = scene.add();
    std::array<Entity, 2> legs{scene.add(), scene.add()};
};

TEST_F(Figure, ASkirtStaysOutsideTheLegsAtARunAndThroughATeleportAndAHitch) {
    const Entity garment = wear(skirt());
    Transform start;
    const auto stride = [&](double time) {
        const double pace = std::min(time / 0.4, 1.0);
        const double distance = 5 * pace * (time - (0.2 * pace));
        root.set_transform({start.matrix() * glm::dvec4(0, 0, distance, 1), start.rotation});
        hips.set_position({0, 0.04 * pace * std::sin(6 * pi * time), 0});
        swing(0.8 * pace * std::sin(3 * pi * time));
    };
    double nearest = 1;
    double stretch = 0;
    for (int check = 0; check < 60; ++check) {
        if (check == 35) {
            start = {.position = {100, 0, 40}, .rotation = turn(3, {0, 1, 0})};
        } else if (check == 45) {
            run(1, 1, stride);
        }
        run(0.05, 60, stride);
        for (const Entity& leg : legs) {
            const auto [windings, distance] = fit(garment, leg);
            ASSERT_THAT(windings, DoubleNear(1, 1e-6)) << "at " << scene.time() << " s";
            nearest = std::min(nearest, distance);
        }
        stretch = std::max(stretch, worst_stretch(garment));
    }
    EXPECT_GT(noted("nearest", nearest), leg_radius);
    EXPECT_LT(nearest, leg_radius + 0.011) << "the legs never touched it";
    EXPECT_LT(noted("stretch", stretch), 0.15);
}

TEST_F(Figure, ACapeKeepsUpWithAWearerWhoDropsOffALedge) {
    MeshData mesh = shapes::sheet({0.6F, 1}, {10, 16});
    std::ranges::for_each(mesh.positions, [](glm::vec3& position) { position += glm::vec3(0, -0.5F, -0.3F); });
    const Entity cape = wear(mesh);
    double stretch = 0;
    for (int check = 0; check < 40; ++check) {
        // It lands, at once, after a second.
        run(5.0 / 144, 144, [&](double time) {
            hips.set_position({0, -gravity / 2 * std::min(time * time, 1.0), 2 * std::min(time, 1.0)});
        });
        const Points now = masses(cape);
        const Points at_rest = rest(cape);
        for (std::size_t mass = 0; mass < now.size(); ++mass) {
            if (at_rest[mass].y == 0) {
                ASSERT_THAT(now[mass], is_near(at_rest[mass] + hips.transform().position));
            }
        }
        stretch = std::max(stretch, worst_stretch(cape));
    }
    EXPECT_LT(noted("stretch", stretch), 0.1);
}

TEST_F(Fabric, GustsHaveTheirMeanAndSpreadAndDriftWithTheWind) {
    settings.wind = {.velocity = {6, 0, 8}, .gusts = 0.25F};
    Random random;
    glm::dvec3 sum(0);
    double squares = 0;
    constexpr double count = 1000;
    for (int sample = 0; sample < count; ++sample) {
        const glm::dvec3 gust = scene.wind_at(random.in_cube(-1e4F, 1e4F)) - settings.wind.velocity;
        sum += gust;
        squares += glm::dot(gust, gust);
    }
    EXPECT_THAT(sum / count, is_near({0, 0, 0}, 0.25));
    EXPECT_THAT(std::sqrt(squares / count), DoubleNear(2.5, 0.15));

    scene.update(1000);
    const glm::vec3 before = scene.wind_at({0, 0, 0});
    settings.wind.velocity = {8, 0, 6};
    scene.update(0.01);
    EXPECT_THAT(scene.wind_at({0.08, 0, 0.06}), is_near(before + glm::vec3(2, 0, -2), 0.25));
}

TEST_F(Fabric, LightClothGoesWithTheWindThatTheSceneReports) {
    settings.cloth.gravity = {};
    settings.wind = {.velocity = {0, 0, 2}, .gusts = 1, .gust_size = 100};
    const glm::dvec3 start(40, 7, -3);
    const Entity speck = add_cloth(shapes::sheet({0.01F, 0.01F}, {2, 2}), {.density = 1e-3F, .drag = 100, .damping = 0},
                                   {.position = start});
    glm::dvec3 expected = start;
    run(0.2, 240, [&](double) { expected += glm::dvec3(scene.wind_at(expected)) / 240.0; });
    EXPECT_THAT(box_around(masses(speck)).center(), is_near(expected, 0.015));
}

} // namespace
} // namespace gloam::test
