#include "navigation/ground.h"
#include "navigation/roaming.h"

#include <filesystem>

namespace gloam::test {
namespace {

using glm::dvec3;

/// With a character, and gliding.
struct Agents : GroundOn<testing::TestWithParam<bool>> {
    Entity sent(const dvec3& from, const dvec3& to) {
        const Entity entity = agent(from, GetParam());
        navigation.go_to(entity, {.position = to});
        return entity;
    }

    AgentStatus status(const Entity& entity) const { return navigation.agent_state(entity).status; }
};

INSTANTIATE_TEST_SUITE_P(, Agents, testing::Bool());

void expect_sound(const Roamed& result, int goals) {
    EXPECT_EQ(result.reached, goals);
    EXPECT_EQ(result.crossings, 0);
    EXPECT_LT(result.farthest_miss, 0.5);
    for (const dvec3& place : result.faults) {
        ADD_FAILURE() << "at " << text_of(place);
    }
}

TEST_P(Agents, WalkAtTheirSpeedFaceTheirWayAndStop) {
    slab();
    const Entity walker = sent({-5, 0, 0}, {5, 0, 0});
    EXPECT_EQ(status(walker), AgentStatus::moving);
    run(2);
    EXPECT_NEAR(place_of(walker).x, 0, 0.2);
    EXPECT_TRUE(is_near(walker.world_matrix()[2], {1, 0, 0}, 1e-3));
    EXPECT_NEAR(navigation.agent_state(walker).distance, 5, 0.25);
    run(3);
    EXPECT_EQ(status(walker), AgentStatus::arrived);
    EXPECT_TRUE(is_near(place_of(walker), {5, 0, 0}, 0.12));
    navigation.face(walker, dvec3(5, 0, -9));
    run(0.5);
    EXPECT_TRUE(is_near(walker.world_matrix()[2], {0, 0, -1}, 0.02));
}

TEST_P(Agents, RoamAHouseOfThreeStoreys) {
    house();
    const Roamed result = roam(scene, {0, 0, -3}, {.agents = 8, .goals = 60, .has_characters = GetParam()});
    expect_sound(result, 60);
    EXPECT_TRUE(std::ranges::any_of(result.ends, [](const dvec3& place) { return place.y > 5.9; }));
}

TEST_P(Agents, WaitAtAShutDoorAndGoOnWhenItOpens) {
    slab();
    wall_with_gap(1.2);
    const Entity walker = sent({-8, 0, 0}, {5, 0, 0});
    run(1);
    Entity door = solid({-0.1, 0, -1}, {0.1, 3, 1});
    run(4);
    EXPECT_EQ(status(walker), AgentStatus::unreachable);
    EXPECT_TRUE(is_near(place_of(walker), {-0.5, 0, 0}, 0.2));
    door.destroy();
    run(4);
    EXPECT_EQ(status(walker), AgentStatus::arrived);
}

TEST_P(Agents, FindTheirWayAgainWhenPutElsewhere) {
    house();
    Entity walker = sent({0, 3, 2}, {0, 3, -2});
    run(0.5);
    walker.set_position({0, 0, -0.42});
    run(20);
    EXPECT_EQ(status(walker), AgentStatus::arrived);
    EXPECT_TRUE(is_near(place_of(walker), {0, 3, -2}, 0.2));
    walker.set_position({0, 3, 2});
    run(8);
    EXPECT_TRUE(is_near(place_of(walker), {0, 3, -2}, 0.2));
}

TEST_P(Agents, SwapPlacesAcrossACircleWithoutOverlapping) {
    slab();
    std::vector<Entity> all;
    for (int index = 0; index < 16; ++index) {
        const dvec3 place = turn(22.5F * static_cast<float>(index), {0, 1, 0}) * glm::vec3(7, 0, 0);
        all.push_back(sent(place, -place));
    }
    double closest = INFINITY;
    run(12, [&] {
        for (std::size_t pair = 0; pair < 256; ++pair) {
            const double gap = glm::distance(place_of(all[pair / 16]), place_of(all[pair % 16]));
            closest = pair / 16 != pair % 16 ? std::min(closest, gap) : closest;
        }
    });
    EXPECT_GT(closest, 0.55);
    EXPECT_TRUE(std::ranges::all_of(all, [&](const Entity& it) { return status(it) == AgentStatus::arrived; }));
}

TEST_P(Agents, PassEachOtherInANarrowDoorAndGatherAtOneGoal) {
    slab();
    wall_with_gap(1);
    std::vector<Entity> all;
    for (int index = 0; index < 12; ++index) {
        const double side = index % 2 == 0 ? 1 : -1;
        all.push_back(sent({4 * side, 0, (index * 0.5) - 3}, {-6 * side, 0, 0}));
    }
    run(45);
    for (const Entity& walker : all) {
        EXPECT_EQ(status(walker), AgentStatus::arrived) << text_of(place_of(walker));
        EXPECT_NEAR(std::abs(place_of(walker).x), 6, 2);
    }
}

TEST_P(Agents, FollowAnEntityUntilItIsGone) {
    slab();
    wall_with_gap(1.2, 5);
    Entity leader = scene.add(Character{}, {.position = {3, 0, -5}});
    const Entity follower = agent({-5, 0, 0}, GetParam());
    navigation.go_to(follower, {.entity = leader, .within = 1.5F, .run = true});
    physics.steer(leader, {.direction = {0.3F, 0, 1}});
    run(4);
    physics.steer(leader, {});
    run(3);
    EXPECT_EQ(status(follower), AgentStatus::arrived);
    EXPECT_NEAR(glm::distance(place_of(follower), place_of(leader)), 1.4, 0.35);
    leader.destroy();
    run(0.1);
    EXPECT_EQ(status(follower), AgentStatus::idle);
}

using Walker = GroundOn<testing::Test>;

TEST_F(Walker, IsBlockedByACharacterInTheDoorAndKeepsTrying) {
    slab();
    wall_with_gap(1);
    Entity guard = scene.add(Character{});
    const Entity walker = agent({-3, 0, 0});
    navigation.go_to(walker, {.position = {3, 0, 0}});
    run(7);
    EXPECT_EQ(navigation.agent_state(walker).status, AgentStatus::blocked);
    guard.destroy();
    run(7);
    EXPECT_EQ(navigation.agent_state(walker).status, AgentStatus::arrived);
}

TEST_F(Walker, SeesWithinItsRangeAndConeButNotThroughWalls) {
    slab();
    const Entity guard = agent({}, true, {.sight_range = 8, .sight_angle = 90, .eye_height = 1.5F});
    EXPECT_TRUE(navigation.sees(guard, dvec3(0, 1.5, 7.9)));
    EXPECT_FALSE(navigation.sees(guard, dvec3(0, 1.5, 8.1)));
    EXPECT_TRUE(navigation.sees(guard, dvec3(2.9, 1.5, 3)));
    EXPECT_FALSE(navigation.sees(guard, dvec3(3.1, 1.5, 3)));
    EXPECT_TRUE(navigation.sees(guard, solid({2, 0, 5}, {3, 1, 6})));
    const Entity intruder = scene.add(Character{}, {.position = {0, 0, 6}});
    solid({-1, 0, 4}, {1, 1.4, 4.2});
    EXPECT_TRUE(navigation.sees(guard, intruder));
    solid({-1, 0, 4}, {1, 2, 4.2});
    EXPECT_FALSE(navigation.sees(guard, intruder));
}

TEST_F(Walker, HearsHalfAsFarThroughEachWall) {
    slab();
    const Entity guard = agent({}, true, {.eye_height = 1});
    const auto hears = [&](float loudness) { return !navigation.make_noise({{6, 1, 0}, loudness}).empty(); };
    EXPECT_FALSE(navigation.heard(guard));
    for (const float least : {6.0F, 12.0F, 24.0F}) {
        EXPECT_FALSE(hears(least * 0.99F));
        EXPECT_TRUE(hears(least * 1.01F));
        block_shape = least == 6 ? ColliderShape::mesh : ColliderShape::box;
        block({0.3F, 6, 6}, {.position = {least / 5, 0, 0}});
    }
    navigation.make_noise({{0, 1, 1}, 4});
    navigation.make_noise({{0, 1, 1}, 2});
    EXPECT_NEAR(navigation.heard(guard)->strength, 0.75, 1e-5);
    EXPECT_THAT(navigation.make_noise({{0, 1, 1}, 100, guard}), testing::IsEmpty());
}

TEST(Replays, DependNeitherOnThreadsNorOnWhatWasBuiltBefore) {
    const auto ends = [](int threads, bool is_drawn) {
        Ground ground(threads);
        ground.house();
        std::ignore = ground.navigation.pieces({5, 0, 5}, is_drawn ? 20 : 0, is_drawn ? 100 : 0);
        return roam(ground.scene, {0, 0, -3}, {.agents = 6, .most_seconds = 15}).ends;
    };
    const std::vector<dvec3> first = ends(1, false);
    EXPECT_EQ(ends(8, false), first);
    EXPECT_EQ(ends(2, true), first);
}

TEST_F(Walker, ReachesTwoHundredGoalsInZdm2AndReportsTheUnreachable) {
    const std::filesystem::path file = GLOAM_ASSETS "/scenes/zdm2/zdm2.glb";
    if (!std::filesystem::exists(file)) {
        GTEST_SKIP() << file << " is missing";
    }
    add_colliders(scene.add(engine.load_model(file)));
    const dvec3 start = find_start(scene).position;
    expect_sound(roam(scene, start, {.agents = 10, .goals = 200, .runs = true}), 200);

    // Rays from the sky find the tops of its walls and roofs, which no stairs lead to.
    const Bounds box = scene.bounds();
    int tops = 0;
    for (int index = 0; index < 400; ++index) {
        const dvec3 sky = glm::mix(box.min, box.max, dvec3((index % 20) / 20.0, 1.01, (index - (index % 20)) / 400.0));
        const std::optional<Hit> hit = physics.cast_ray(sky, sky - dvec3(0, 5, 0));
        if (hit) {
            ++tops;
            const NavigationPath path = navigation.find_path(start, hit->point);
            EXPECT_EQ(path.status, PathStatus::unreachable) << text_of(hit->point);
            EXPECT_EQ(way(start, path.points.back()), PathStatus::complete);
        }
    }
    EXPECT_GT(tops, 10);
}

} // namespace
} // namespace gloam::test
