#include "physics/yard.h"

#include <random>

namespace gloam::test {
namespace {

using testing::ElementsAre;

class Queries : public YardOn<testing::Test> {};

TEST_F(Queries, RaysAndShapesStopAtTheFirstSurface) {
    EXPECT_FALSE(physics.cast_ray({0, 0, 0}, {1, 0, 0}));
    const Entity ball = scene.add(Collider{.shape = ColliderShape::sphere, .radius = 1}, {.position = {5, 0, 0}});
    const Hit ray = physics.cast_ray({0, 0.6, 0}, {10, 0.6, 0}).value();
    EXPECT_EQ(ray.entity, ball);
    EXPECT_NEAR(ray.distance, 4.2, 1e-4);
    EXPECT_TRUE(is_near(ray.normal, {-0.8, 0.6, 0}, 1e-4));
    EXPECT_FALSE(physics.cast_ray({0, 0.6, 0}, {4.1, 0.6, 0}));
    EXPECT_EQ(physics.cast_ray({5, 0, 0}, {5, 0, 0}).value().distance, 0);

    const Hit swept = physics.cast_shape({}, {.scale = {4, 1, 1}}, {10, 0, 0}).value();
    EXPECT_NEAR(swept.distance, 2, 1e-3);
    EXPECT_TRUE(is_near(swept.point, {4, 0, 0}, 0.02));
    EXPECT_TRUE(is_near(swept.normal, {-1, 0, 0}, 0.02));
    EXPECT_THAT([&] { return physics.cast_shape({.shape = ColliderShape::mesh}, {}, {1, 0, 0}); }, refuses("shape"));
    EXPECT_THAT([&] { return physics.cast_ray({NAN, 0, 0}, {1, 0, 0}); }, refuses("from"));
}

TEST_F(Queries, SeeWhatTheFilterLetsThrough) {
    const Entity trigger = scene.add(Collider{.is_trigger = true}, {.position = {1, 0, 0}});
    const Entity hero = scene.add(Character(), {.position = {3, -1, 0}});
    const Entity pair = body({.layer = 2}, {5, 0, 0});
    Entity second = scene.add(Collider(), {.position = {2, 0, 0}});
    second.set_parent(pair);
    const Entity wall = block({1, 1, 1}, {.position = {9, 0, 0}});
    const auto first = [&](const QueryFilter& filter) {
        return physics.cast_ray({0, 0, 0}, {20, 0, 0}, filter).value().collider;
    };
    EXPECT_EQ(first({.triggers = true}), trigger);
    EXPECT_EQ(first({}), hero);
    EXPECT_EQ(first({.ignore = hero}), pair);
    EXPECT_EQ(first({.ignored_layers = 1 << 2, .characters = false}), second);
    EXPECT_EQ(first({.dynamic = false, .characters = false}), wall);
    EXPECT_THAT(physics.overlaps({.shape = ColliderShape::sphere, .radius = 3}, {.position = {7, 0, 0}}),
                ElementsAre(pair, wall));
}

TEST_F(Queries, MeetAModelWhereItIsDrawn) {
    // A turned child of a stretched and mirrored root is sheared.
    const MeshInstance cube{Mesh(shapes::box())};
    const Model model{.nodes = {{.transform = {.rotation = turn(45, {0, 1, 0})}, .meshes = {cube}},
                                {.transform = {.position = {0, 5, 0}}, .meshes = {cube}}}};
    add_colliders(scene.add(model, {.scale = {-4, 1, 1}}));
    EXPECT_NEAR(physics.cast_ray({9, 0, 0.2}, {0, 0, 0.2}).value().point.x, 4 * (std::sqrt(0.5) - 0.2), 1e-3);
    const Hit inside = physics.cast_ray({0, 5, 0}, {9, 5, 0}).value();
    EXPECT_NEAR(inside.distance, 2, 1e-3);
    EXPECT_TRUE(is_near(inside.normal, {-1, 0, 0}, 1e-3));

    double volume = 0;
    for (const auto& [a, b, c] : physics.triangles(scene.bounds())) {
        volume += glm::dot(a, glm::cross(b, c)) / 6;
    }
    EXPECT_NEAR(volume, 8, 1e-3);
}

TEST_F(Queries, MeetBoxesThatAreFittedToMeshes) {
    MeshData data = shapes::sphere(1, 8);
    for (glm::vec3& position : data.positions) {
        position.x += 3;
    }
    add_colliders(scene.add(MeshInstance{Mesh(data)}), {.shape = ColliderShape::box});
    EXPECT_NEAR(physics.cast_ray({0, 0.9, 0.9}, {9, 0.9, 0.9}).value().distance, 2, 1e-3);
}

TEST_F(Queries, MeetAHeightFieldWithinACentimetreBeforeAndAfterACrater) {
    HeightFieldData data{.size = {300, 129}, .spacing = 0.5F};
    for (int index = 0; index < 300 * 129; ++index) {
        const glm::vec2 sample(glm::ivec2(index % 300, index / 300));
        data.heights.push_back((20 * std::sin(sample.x / 40)) + std::cos(sample.y / 3));
    }
    HeightField field(data);
    scene.add(Collider{.shape = ColliderShape::height_field, .height_field = field}, {.position = {0, 2, 0}});
    const auto worst_error = [&](glm::ivec2 first, glm::ivec2 cells) {
        std::mt19937 random(static_cast<unsigned>(first.x));
        double worst = 0;
        for (int ray = 0; ray < 2000; ++ray) {
            const glm::ivec2 cell = first + glm::ivec2{random() % cells.x, random() % cells.y};
            const glm::dvec2 within = glm::dvec2{1 + (random() % 99), 1 + (random() % 99)} / 100.0;
            const auto at = [&](int x, int z) { return field.data().heights[((cell.y + z) * 300) + cell.x + x]; };
            const double low = std::min(within.x, within.y);
            const double high = std::max(within.x, within.y);
            const double height = (at(0, 0) * (1 - high)) +
                                  ((within.x > within.y ? at(1, 0) : at(0, 1)) * (high - low)) + (at(1, 1) * low);
            const glm::dvec2 place = (glm::dvec2(cell) + within) / 2.0;
            const Hit hit = physics.cast_ray({place.x, 99, place.y}, {place.x, -99, place.y}).value();
            worst = std::max(worst, std::abs(hit.point.y - 2 - height));
        }
        return worst;
    };
    EXPECT_LT(worst_error({0, 0}, {299, 128}), 0.01);
    // Across the corner of four tiles.
    std::vector<float> crater;
    crater.reserve(9 * 9);
    for (int index = 0; index < 9 * 9; ++index) {
        const glm::ivec2 sample(127 + (index % 9), 120 + (index / 9));
        crater.push_back(data.heights[(sample.y * 300) + sample.x] - 1.5F);
    }
    field.set_heights({{127, 120}, {9, 9}}, crater);
    EXPECT_LT(worst_error({122, 116}, {20, 12}), 0.01);

    EXPECT_THAT([&] { field.set_heights({{295, 0}, {9, 9}}, crater); }, refuses("do not lie within 300x129"));
    EXPECT_THAT([&] { field.set_heights({{0, 0}, {1, 1}}, std::array{NAN}); }, refuses("heights[0]"));
    EXPECT_THAT([] { return HeightField({.size = {2, 2}}); }, refuses("there are 0 for 2x2"));
}

TEST_F(Queries, FindWhatStoodOnAHeightFieldAboveItOnceItHasRisen) {
    HeightField field({.size = {9, 9}, .heights = std::vector(81, 0.0F)});
    scene.add(Collider{.shape = ColliderShape::height_field, .height_field = field});
    const Entity cube = body({}, {2, 0.5, 2});
    const Entity hero = scene.add(Character(), {.position = {6, 0, 6}});
    for (const float height : {0.0F, 3.0F, -1.0F}) {
        field.set_heights({{0, 0}, {9, 9}}, std::vector(81, height));
        run(2);
        EXPECT_NEAR(place_of(cube).y, height + 0.5, 0.01);
        EXPECT_NEAR(place_of(hero).y, height, 0.01);
    }
}

/// Does anything that a user might to one of the entities.
void edit_at_random(Queries& yard, std::vector<Entity>& all, std::mt19937& random) {
    const auto number = [&random](int count) { return static_cast<int>(random() % count); };
    Entity& entity = all[number(static_cast<int>(all.size()))];
    const Entity other = all[number(static_cast<int>(all.size()))];
    const auto place = [&] {
        return Transform{glm::dvec3{number(9), number(9), number(9)},
                         turn(static_cast<float>(number(360)), {0.6F, 0.8F, 0}),
                         glm::vec3(0.5F * static_cast<float>(1 + number(2)))};
    };
    const std::vector<std::function<void()>> edits{
        [&] { entity.set(Collider{.is_trigger = number(4) == 0}); },
        [&] { entity.set(Collider{.shape = ColliderShape::mesh, .mesh = Mesh(shapes::box(), {})}); },
        [&] { entity.set(Body{.type = static_cast<BodyType>(number(3))}); },
        [&] { entity.set(Joint{.type = static_cast<JointType>(number(3)), .other = other}); },
        [&] { entity.set(Character()); },
        [&] { entity.set_transform(place()); },
        [&] { entity.set_parent(number(2) == 0 ? other : Entity()); },
        [&] { entity.remove<Collider>(); },
        [&] { entity.remove<Body>(); },
        [&] { entity.remove<Character>(); },
        [&] { entity.destroy(); },
        [&] { yard.physics.set_velocity(entity, {1, 2, 0}); },
        [&] { yard.scene.settings().physics = {.outlines = number(4) == 0}; }};
    entity = entity ? entity : yard.scene.add(place());
    try {
        edits[number(static_cast<int>(edits.size()))]();
    } catch (const Error& error) {
        yard.warnings.emplace_back(error.what()); // As for a cycle, or a body on a character.
    }
}

TEST_F(Queries, SeeTheSameAfterAnyEditsAsInASceneThatIsBuiltAnew) {
    std::mt19937 random(5); // NOLINT(bugprone-random-generator-seed): tests must repeat
    std::vector<Entity> all(12);
    const auto survey = [this] {
        Bounds bounds;
        double count = 0;
        for (const auto& triangle : physics.triangles({glm::dvec3(-1e3), glm::dvec3(1e3)}, {.triggers = true})) {
            bounds.include(triangle[0]);
            ++count;
        }
        return std::pair(count, count > 0 ? bounds.center() : glm::dvec3(0));
    };
    for (int round = 0; round < 100; ++round) {
        {
            const Subscription editing =
                physics.on_step([&](const PhysicsStep&) { edit_at_random(*this, all, random); });
            run(0.1, [&] { edit_at_random(*this, all, random); }, 0.004);
        }
        run(0.1);
        const auto [count, center] = survey();
        physics.reset();
        ASSERT_EQ(survey().first, count) << round;
        const bool may_lag = std::ranges::any_of(all, [](const Entity& entity) {
            return entity && entity.parent() && entity.get<Body>().value_or(Body()).type == BodyType::kinematic;
        });
        ASSERT_TRUE(may_lag || is_near(survey().second, center, 1e-3)) << round;
    }
}

TEST_F(Queries, OutlinesFollowTheCollidersAndLeaveNothingBehind) {
    const Entity cube = body({.size = {1, 2, 3}}, {0, 0, 0});
    Entity ball = scene.add(Collider{.shape = ColliderShape::sphere}, {.position = {9, 0, 0}});
    scene.settings().physics.outlines = true;
    scene.update(0);
    EXPECT_TRUE(is_near(scene.bounds().max, {9.5, 1, 1.5}, 0.03));
    ball.destroy();
    run(0.5, [] {}, 1.0 / 144);
    EXPECT_TRUE(is_near(scene.bounds().center(), place_of(cube), 0.01));
    EXPECT_TRUE(is_near(scene.bounds().size(), {1, 2, 3}, 0.05));
    scene.settings().physics.outlines = false;
    scene.update(0);
    EXPECT_THAT(scene.entities(), ElementsAre(cube));
}

} // namespace
} // namespace gloam::test
