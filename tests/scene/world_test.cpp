#include "scene/world.h"

#include "scene/matchers.h"
#include "scene/property.h"

#include <gloam/shapes.h>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <set>

namespace gloam::test {
namespace {

using detail::EntityChange;
using detail::EntityId;
using detail::World;
using testing::ElementsAre;
using testing::HasSubstr;

glm::dmat4 multiplied_out(const World& world, EntityId id) {
    const std::optional<EntityId> parent = world.parent(id);
    return (parent ? multiplied_out(world, *parent) : glm::dmat4(1)) * world.transform(id).matrix();
}

std::size_t count_changes(World& world) {
    std::size_t count = 0;
    world.take_changes([&count](const EntityChange&) { ++count; });
    return count;
}

void edit_at_random(World& world, const Mesh& mesh, std::mt19937& random) {
    const auto number = [&random] { return static_cast<float>(random() % 200) / 100 - 1; };
    const Transform transform{.position = {number(), number(), number()},
                              .rotation = glm::angleAxis(number(), glm::vec3(0, 1, 0)),
                              .scale = glm::vec3(1 + number() / 2)};
    const std::vector<EntityId> all = world.entities();
    const auto any = [&] { return all[random() % all.size()]; };
    switch (all.empty() ? 0 : random() % 8) {
    case 0:
    case 1:
        world.set(world.create(transform), MeshInstance{mesh});
        break;
    case 2:
        world.set_transform(any(), transform);
        break;
    case 3:
        world.set_position(any(), transform.position);
        break;
    case 4:
        world.destroy(any());
        break;
    case 5:
        world.set_parent(any(), std::nullopt);
        break;
    default:
        error_of([&] { world.set_parent(any(), any()); }); // a cycle is refused
    }
}

TEST(World, ACopyKeptByItsChangesStaysTrue) {
    const Mesh box(shapes::box());
    check_property([&box](unsigned seed) {
        std::mt19937 random(seed);
        World world;
        std::map<std::uint32_t, glm::dmat4> copy;
        for (int round = 0; round < 20; ++round) {
            for (int edit = 0; edit < 5; ++edit) {
                edit_at_random(world, box, random);
            }
            world.take_changes([&copy](const EntityChange& change) {
                copy.erase(change.index);
                if (change.mesh != nullptr) {
                    copy.emplace(change.index, *change.matrix);
                }
            });

            Bounds bounds;
            RC_ASSERT(copy.size() == world.entities().size());
            for (const EntityId id : world.entities()) {
                const glm::dmat4 error = copy.at(static_cast<std::uint32_t>(id)) - multiplied_out(world, id);
                RC_ASSERT(glm::length(error * glm::dvec4(1, 2, 3, 1)) < 1e-9);
                bounds.include(box.bounds().transformed(world.world_matrix(id)));
            }
            RC_ASSERT(world.bounds().min == bounds.min && world.bounds().max == bounds.max);
        }
    });
}

TEST(World, ReportsOnlyWhatChanged) {
    World world;
    const EntityId parent = world.create({});
    world.set_parent(world.create({}), parent);
    const EntityId bystander = world.create({});
    EXPECT_EQ(count_changes(world), 3);
    EXPECT_EQ(count_changes(world), 0);

    world.set_position(parent, {1, 0, 0});
    world.set_position(parent, {2, 0, 0});
    EXPECT_EQ(count_changes(world), 2);
    world.set(bystander, PointLight{});
    EXPECT_EQ(count_changes(world), 1);
}

TEST(World, OffersToFollowOnlyWhatHasJustMoved) {
    World world;
    const auto index_of = [](EntityId id) { return static_cast<std::uint32_t>(id); };
    std::array<EntityId, 5> ids{};
    std::ranges::generate(ids, [&] { return world.create({}); });
    const auto [moved, declined, changed_first, changed_later, gone] = ids;
    count_changes(world);

    world.set(changed_first, PointLight{});
    for (const EntityId id : ids) {
        world.set_position(id, {1, 2, 3});
    }
    world.set(changed_later, PointLight{});
    world.destroy(gone);
    const EntityId newcomer = world.create({});
    world.set_position(newcomer, {1, 2, 3});

    std::set<std::uint32_t> visited;
    std::set<std::uint32_t> offered;
    world.take_changes([&](const EntityChange& change) { visited.insert(change.index); },
                       [&](std::uint32_t index, const glm::dmat4& matrix) {
                           EXPECT_EQ(matrix[3], glm::dvec4(1, 2, 3, 1));
                           offered.insert(index);
                           return index == index_of(ids[0]);
                       });
    EXPECT_EQ(offered, (std::set{index_of(moved), index_of(declined)}));
    EXPECT_EQ(visited, (std::set{index_of(declined), index_of(changed_first), index_of(changed_later), index_of(gone),
                                 index_of(newcomer)}));
    EXPECT_EQ(count_changes(world), 0);
}

TEST(World, LooseBoundsHoldAMeshThatMoved) {
    World world;
    const Mesh box(shapes::box());
    for (int index = 0; index < 200; ++index) {
        world.set(world.create({}), MeshInstance{box});
    }
    count_changes(world);
    EXPECT_EQ(world.loose_bounds().max.x, 0.5);

    world.set_position(world.entities().front(), {10, 0, 0});
    count_changes(world);
    EXPECT_EQ(world.loose_bounds().max.x, 10.5);
}

TEST(World, LooseBoundsOfManyMeshesHoldThemAllAndShrinkInTime) {
    detail::World world;
    const MeshInstance box{Mesh(shapes::box())};
    std::vector<detail::EntityId> ids;
    const auto add = [&](double x) { world.set(ids.emplace_back(world.create({{x, 0, 0}})), box); };
    for (int index = 0; index < 2000; ++index) {
        add(index);
    }
    for (std::size_t step = 0; step < 60; ++step) {
        const double left = -100 + static_cast<double>(step);
        world.set_position(ids[0], {left, 0, 0});
        if (step < 30) {
            world.destroy(ids[1 + (step * 61)]);
            add(5);
        }
        world.take_changes([](const detail::EntityChange&) {});
        const Bounds loose = world.loose_bounds();
        EXPECT_LE(loose.min.x, left - 0.5);
        EXPECT_GT(loose.min.x, left - 20);
        EXPECT_EQ(loose.max.x, 1999.5);
    }
    world.destroy(ids[0]);
    for (int frame = 0; frame < 20; ++frame) {
        (void)world.loose_bounds();
    }
    EXPECT_EQ(world.loose_bounds().min.x, 1.5);
}

TEST(World, AnIdIsNotReused) {
    World world;
    const EntityId old = world.create({});
    world.destroy(old);
    const EntityId fresh = world.create({});
    EXPECT_FALSE(world.contains(old));
    EXPECT_THAT(world.entities(), ElementsAre(fresh));
}

TEST(World, KeepsChildrenInOrder) {
    World world;
    const EntityId parent = world.create({});
    const std::array children{world.create({}), world.create({}), world.create({})};
    for (const EntityId child : children) {
        world.set_parent(child, parent);
    }
    world.destroy(children[1]);
    EXPECT_THAT(world.children(parent), ElementsAre(children[0], children[2]));
}

TEST(World, TakesAHierarchyTooDeepForRecursion) {
    constexpr int depth = 200'000;
    World world;
    const EntityId root = world.create({});
    EntityId leaf = root;
    for (int level = 0; level < depth; ++level) {
        const EntityId child = world.create({.position = {1, 0, 0}});
        world.set_parent(child, std::exchange(leaf, child));
    }
    EXPECT_EQ(world.world_matrix(leaf)[3].x, depth);
    world.destroy(root);
    EXPECT_FALSE(world.contains(leaf));
}

TEST(World, RefusesCyclesAndBrokenTransforms) {
    World world;
    const EntityId parent = world.create({});
    const EntityId child = world.create({});
    world.set_parent(child, parent);

    EXPECT_THAT(error_of([&] { world.set_parent(parent, child); }), HasSubstr("below itself"));
    EXPECT_THAT(error_of([&] { world.set_parent(child, child); }), HasSubstr("below itself"));
    EXPECT_THAT(error_of([&] { world.set_position(child, {0, NAN, 0}); }), HasSubstr("position"));
    EXPECT_THAT(error_of([&] { world.set_transform(child, {.rotation = {0, 0, 0, 0}}); }), HasSubstr("rotation"));
    EXPECT_THAT(error_of([&] { world.create({.scale = {NAN, 1, 1}}); }), HasSubstr("scale"));
    EXPECT_EQ(world.parent(child), parent);
    EXPECT_EQ(world.world_matrix(child), glm::dmat4(1));
}

} // namespace
} // namespace gloam::test
