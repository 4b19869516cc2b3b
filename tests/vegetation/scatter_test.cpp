#include "render/stage.h"
#include "scene/matchers.h"

#include <gloam/engine.h>
#include <gloam/physics.h>
#include <gloam/scatter.h>
#include <gloam/shapes.h>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <numbers>

namespace gloam::test {
namespace {

using testing::HasSubstr;

constexpr int samples = 101;

Model post() {
    return {.name = "post", .nodes = {{.name = "box", .meshes = {{Mesh(shapes::box({0.2, 2, 0.2}))}}}}};
}

std::vector<glm::dmat4> places_of(const std::vector<Entity>& copies) {
    std::vector<glm::dmat4> places(copies.size());
    std::ranges::transform(copies, places.begin(), &Entity::world_matrix);
    return places;
}

/// A hectare whose first half is level, and whose second rises at 45 degrees.
class Scattering : public testing::Test {
public:
    static HeightField ramp() {
        HeightFieldData data{.size = glm::ivec2(samples)};
        for (int index = 0; index < samples * samples; ++index) {
            data.heights.push_back(static_cast<float>(std::max((index % samples) - 50, 0)));
        }
        return HeightField(data);
    }

    std::vector<Entity> strew() {
        terrain.set(scatter);
        return scattered_by(terrain);
    }
    double count() { return static_cast<double>(strew().size()); }

    Scene scene = engine().create_scene();
    HeightField ground = ramp();
    Entity terrain = scene.add(Terrain{.height_field = ground});
    Scatter scatter{.models = {{post()}}, .rule = {}, .density = 0.2F};
};

TEST_F(Scattering, OtherModelsStandElsewhereUnlessTheyShareASeed) {
    const auto places_for = [this](const std::string& name, std::optional<int> seed) {
        scatter.models.front().model.name = name;
        scatter.seed = seed;
        return places_of(strew());
    };
    EXPECT_EQ(places_for("oak", {}), places_for("oak", {}));
    EXPECT_NE(places_for("oak", {}), places_for("rock", {}));
    EXPECT_EQ(places_for("oak", 3), places_for("rock", 3));
}

TEST_F(Scattering, HasItsDensityWithAndWithoutSpacing) {
    EXPECT_NEAR(count(), 2000, 130);
    scatter.spacing = 1.1F;
    const std::vector<glm::dmat4> places = places_of(strew());
    EXPECT_NEAR(static_cast<double>(places.size()), 2000, 100);
    for (std::size_t a = 0; a < places.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            ASSERT_GE(std::hypot(places[a][3].x - places[b][3].x, places[a][3].z - places[b][3].z), 1.1);
        }
    }
    scatter.spacing = 3;
    EXPECT_NEAR(count(), 0.31 / 9 * 1e4, 30);
}

TEST_F(Scattering, KeepsToItsSlopesHeightsMapAndPatches) {
    const auto expect_between = [this](double low, double high) {
        const std::vector<glm::dmat4> places = places_of(strew());
        const auto [least, most] = std::ranges::minmax(places, {}, [](const glm::dmat4& it) { return it[3].x; });
        EXPECT_NEAR(least[3].x, low, 1);
        EXPECT_NEAR(most[3].x, high, 1);
    };
    scatter.rule = {.max_slope = 30};
    expect_between(0, 50);
    scatter.rule = {.min_slope = 30, .max_height = 20.0F, .height_fade = 0};
    expect_between(50, 70);
    scatter.rule = {.min_height = 30.0F, .height_fade = 0};
    expect_between(80, 100);

    scatter.rule = {};
    scatter.density_map = PaintMap({{2, 2}, ground.extent(), 2, {1, 0, 1, 0.5F, 1, 0, 1, 0.5F}});
    scatter.density_channel = 1;
    EXPECT_NEAR(count(), 500, 65);
    scatter.density_channel = 0;
    scatter.patch_size = 5;
    for (const float coverage : {0.0F, 0.2F, 0.7F}) {
        scatter.coverage = coverage;
        EXPECT_NEAR(count(), 2000 * coverage, 130);
    }
}

TEST_F(Scattering, CopiesStandOnAMovedTerrainAsTheRulesSay) {
    terrain.set_position({1000, 5, -7});
    scatter = {
        .models = {{post()}}, .rule = {}, .min_scale = 2, .max_scale = 3, .min_turn = 10, .max_turn = 20, .sink = 0.1F};
    for (const Entity& copy : strew()) {
        const Transform place = copy.transform();
        const glm::dvec3 foot(copy.world_matrix()[3]);
        ASSERT_NEAR(foot.y + (0.1 * place.scale.y), ground_at(terrain, foot)->position.y, 1e-4);
        ASSERT_NEAR(place.scale.x, 2.5, 0.5);
        ASSERT_NEAR(glm::degrees(glm::angle(place.rotation)), 15, 5.01);
        ASSERT_THAT(place.rotation * glm::vec3(0, 1, 0), is_near({0, 1, 0}));
    }
    scatter.alignment = 1;
    for (const Entity& copy : strew()) {
        ASSERT_THAT(copy.transform().rotation * glm::vec3(0, 1, 0),
                    is_near(ground_at(terrain, copy.world_matrix()[3])->normal));
    }
}

TEST_F(Scattering, PicksModelsByWeightAndPlacesBySeed) {
    scatter.models = {{post(), 3}, {Model{}, 1}, {Model{}, 0}};
    const std::vector<Entity> copies = strew();
    const auto posts = std::ranges::count_if(copies, [](const Entity& copy) { return !copy.children().empty(); });
    EXPECT_NEAR(static_cast<double>(posts) / static_cast<double>(copies.size()), 0.75, 0.03);
    const std::vector<glm::dmat4> places = places_of(copies);
    EXPECT_EQ(places_of(strew()), places);
    scatter.seed = 1;
    EXPECT_NE(places_of(strew()), places);
}

TEST_F(Scattering, AnEditRedoesOnlyItsAreaAndEndsAsAFreshStartWould) {
    scatter.rule.max_slope = 30;
    scatter.spacing = 1;
    scatter.alignment = 1;
    scatter.density_map = PaintMap({{51, 51}, ground.extent(), 1, std::vector(std::size_t{51} * 51, 0.5F)});
    const std::vector<Entity> before = strew();
    const std::vector<glm::dmat4> places = places_of(before);
    ground.crater({.center = {20, 20}, .radius = 9}, 4);
    ground.flatten({.center = {60, 20}, .radius = 9, .hardness = 0.9F}, 10);
    scatter.density_map.paint({.center = {20, 70}, .radius = 9}, 1);
    scatter.density_map.paint({.center = {30, 45}, .radius = 9}, 0);
    scene.update(0);

    int gone = 0;
    int moved = 0;
    for (std::size_t index = 0; index < before.size(); ++index) {
        const glm::dvec2 place(places[index][3].x, places[index][3].z);
        const bool has_moved = before[index] && before[index].world_matrix() != places[index];
        gone += before[index] ? 0 : 1;
        moved += has_moved ? 1 : 0;
        const double gap =
            std::min({glm::distance(place, {20, 20}), glm::distance(place, {60, 20}), glm::distance(place, {30, 45})});
        EXPECT_TRUE(gap < 12 || (before[index] && !has_moved));
    }
    EXPECT_GT(gone, 10);
    EXPECT_GT(moved, 3);
    const std::vector<glm::dmat4> edited = places_of(scattered_by(terrain));
    EXPECT_GT(edited.size() + gone, before.size() + 10);
    EXPECT_EQ(edited, places_of(strew()));
}

TEST_F(Scattering, CopiesAreHiddenAndGoWithTheirRules) {
    Entity grove = scene.add(scatter);
    EXPECT_TRUE(scattered_by(grove).empty());
    grove.set_parent(terrain);
    std::vector<Entity> copies = scattered_by(grove);
    EXPECT_EQ(scene.entities(), (std::vector{terrain, grove}));
    EXPECT_EQ(terrain.children(), std::vector{grove});
    EXPECT_FALSE(scene.find("post") || scene.find("box"));
    EXPECT_GT(scene.bounds().max.y, 50.5);

    copies.front().destroy();
    ground.raise({.center = {50, 50}, .radius = 100}, 1);
    EXPECT_EQ(scattered_by(grove).size(), copies.size() - 1);
    grove.destroy();
    scene.update(0);
    EXPECT_FALSE(copies.back());
}

TEST_F(Scattering, CollidersStopRays) {
    scatter = {.models = {{post()}}, .density = 0.002F, .spacing = 3, .min_scale = 2, .max_scale = 2};
    for (const auto& [collider, top] : {std::pair(Collider{.shape = ColliderShape::capsule, .height = 3}, 3),
                                        std::pair(Collider{.shape = ColliderShape::convex}, 2)}) {
        scatter.models[0].collider = collider;
        const glm::dvec3 foot = strew().at(0).transform().position;
        const std::optional<Hit> hit = Physics(scene).cast_ray(foot + glm::dvec3(0, 9, 0), foot);
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->point.y - foot.y, top, 0.01);
    }
}

TEST(Scatter, WarnsOnceIfItMeetsTooLargeATerrainLater) {
    std::vector<std::string> warnings;
    const Engine own({.on_message = [&](Severity, std::string_view text) { warnings.emplace_back(text); }});
    Scene scene = own.create_scene();
    HeightField field({.size = {3, 3}, .spacing = 500, .heights = std::vector<float>(9)});
    Entity posts = scene.add(Scatter{.models = {{post()}}, .density = 10});
    posts.set_name("Posts");
    posts.set_parent(scene.add(Terrain{.height_field = field}));
    scene.update(0);
    field.raise({}, 1);
    EXPECT_THAT(scattered_by(posts), testing::IsEmpty());
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("'Posts' stays empty: density: ")));
}

TEST_F(Scattering, BadRulesAreRefusedAndChangeNothing) {
    const std::vector<Entity> copies = strew();
    const auto error_for = [this](const Scatter& bad) { return error_of([&] { terrain.set(bad); }); };
    EXPECT_THAT(error_for({.spacing = -1}), HasSubstr("spacing"));
    EXPECT_THAT(error_for({.min_scale = 2}), HasSubstr("min_scale: must be at most the max_scale"));
    EXPECT_THAT(error_for({.rule = {.min_slope = 50, .max_slope = 9}}), HasSubstr("rule.min_slope"));
    EXPECT_THAT(error_for({.density = 900}), HasSubstr("at most 2000000"));
    EXPECT_THAT(error_for({.models = {{{.nodes = std::vector<ModelNode>(20'000)}}}, .density = 1}),
                HasSubstr("20000 nodes"));
    EXPECT_THAT(error_for({.density_map = PaintMap({{2, 2}, {1, 1}}), .density_channel = 1}),
                HasSubstr("density_channel"));
    EXPECT_THAT(error_for({.models = {{post()}, {post(), -1}}}), HasSubstr("models[1]: weight"));
    EXPECT_THAT(error_for({.models = {{{.nodes = {{.parent = 3}}}}}}), HasSubstr("parent"));
    EXPECT_EQ(scattered_by(terrain), copies);
    EXPECT_EQ(scene.entities().size(), 1);
}

} // namespace
} // namespace gloam::test
