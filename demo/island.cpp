#include "demo/demo.h"
#include "demo/harbour.h"
#include "demo/meshes.h"

#include <gloam/builtin.h>
#include <gloam/grass.h>
#include <gloam/scatter.h>
#include <gloam/vegetation.h>
#include <gloam/water.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::demo {
namespace {

using glm::smoothstep, glm::vec2;

constexpr int island_samples = 769;
constexpr float island_side = island_samples - 1;
/// The middle of the terrain is the world's origin.
constexpr vec2 corner(-island_side / 2);
constexpr vec2 lagoon(0, 60);

enum Channel { palms, jungle, shrubs, rocks, channel_count };

float soft_min(float a, float b, float softness) {
    return -softness * std::log(std::exp(-a / softness) + std::exp(-b / softness));
}

/// Roughly the metres from the shore of a crescent and an islet; below 0 at sea.
float inland(vec2 place) {
    const float oval = 140 - glm::length((place - vec2(0, -45)) * vec2(0.7F, 1));
    const float crescent = soft_min(oval, glm::distance(place, lagoon) - 80, 12);
    const float islet = 24 - glm::distance(place, {-165, 150});
    return -soft_min(-crescent, -islet, 12) + (9 * noise(place / island_side, 9));
}

float peak(vec2 place, vec2 top, float radius) {
    return std::exp(-std::pow(glm::distance(place, top) / radius, 1.7F));
}

HeightField island_ground() {
    HeightFieldData data =
        make_height_field(glm::ivec2(island_samples), 1,
                          {.seed = 5, .height = 1, .hill_size = 85, .roughness = 0.6F, .ridges = 0.8F})
            .data();
    for (int index = 0; float& height : data.heights) {
        const vec2 place = corner + vec2(index % island_samples, index / island_samples);
        const float ashore = inland(place);
        const float from_middle = glm::length(place * vec2(0.85F, 1));
        const float bed = (-2.6F * (1 - std::exp(ashore / 28)) * (0.7F + (0.7F * height))) -
                          (14 * smoothstep(-45.0F, -130.0F, ashore)) - (70 * smoothstep(250.0F, 330.0F, from_middle));
        const float peaks = (74 * peak(place, {-85, -100}, 58)) + (36 * peak(place, {25, -115}, 50)) +
                            (24 * peak(place, {-140, -25}, 35)) + (18 * peak(place, {125, -40}, 45)) + 5;
        const float stack = 30 * peak(place, {-167, 150}, 12);
        const float land = (2.4F * (1 - std::exp(-ashore / 22))) +
                           (peaks * smoothstep(8.0F, 85.0F, ashore) * (0.4F + (1.2F * height)));
        height = (ashore < 0 ? bed : land) + (stack * (0.5F + height));
        ++index;
    }
    return HeightField(std::move(data));
}

/// Each sample's channels, from its place in the world.
template <class Values>
PaintMap paint(int channels, const Values& values_at) {
    constexpr int across = 385;
    PaintMapData data{.size = glm::ivec2(across), .extent = vec2(island_side), .channels = channels};
    for (int index = 0; index < across * across; ++index) {
        const auto values = values_at(corner + (vec2(index % across, index / across) * (island_side / (across - 1))));
        data.values.insert(data.values.end(), values.begin(), values.end());
    }
    return PaintMap(std::move(data));
}

/// Patches of it lie in the deeper parts of the shallows.
float reef(vec2 place) {
    return smoothstep(0.22F, 0.4F, noise(place / island_side, 40)) * smoothstep(-10.0F, -24.0F, inland(place));
}

std::vector<ScatterModel> trees(std::initializer_list<TreeSettings> kinds) {
    std::vector<ScatterModel> models;
    for (const TreeSettings& kind : kinds) {
        models.push_back({make_tree(kind)});
    }
    return models;
}

void add_plants(Scene& scene, const Entity& terrain) {
    const PaintMap densities = paint(channel_count, [](vec2 place) {
        const float ashore = inland(place);
        const float clearing = smoothstep(-0.45F, -0.2F, noise(place / island_side, 14));
        return std::array{smoothstep(6.0F, 10.0F, ashore) * smoothstep(36.0F, 20.0F, ashore),
                          smoothstep(22.0F, 34.0F, ashore) * clearing, smoothstep(12.0F, 18.0F, ashore),
                          std::max(reef(place) * 0.4F, smoothstep(14.0F, 4.0F, std::abs(ashore)) *
                                                           smoothstep(0.15F, 0.4F, noise(place / island_side, 17)))};
    });
    const auto strew = [&](Channel channel, Scatter scatter) {
        scatter.density_map = densities;
        scatter.density_channel = channel;
        scatter.seed = channel;
        scene.add(scatter).set_parent(terrain);
    };
    using enum Species;
    strew(palms, {.models = trees({{.species = palm, .seed = 1},
                                   {.species = palm, .seed = 2, .height = 14.0F},
                                   {.species = palm, .seed = 3, .height = 8.0F}}),
                  .density = 0.02F,
                  .spacing = 3.2F,
                  .coverage = 0.8F,
                  .patch_size = 25,
                  .tilt = 11});
    strew(jungle, {.models = trees({{.seed = 4, .height = 11.0F, .spread = 1.3F, .leaf_tint = {0.85, 1.1, 0.8}},
                                    {.seed = 5, .height = 9.0F, .spread = 1.4F, .leaf_tint = {1.15, 1.2, 0.8}}}),
                   .rule = {.max_slope = 50},
                   .density = 0.02F,
                   .spacing = 3.8F,
                   .min_scale = 0.6F,
                   .sink = 0.8F});
    strew(shrubs, {.models = trees({{.species = bush, .seed = 3, .spread = 1.4F, .leaf_tint = {1, 1.2, 0.8}}}),
                   .rule = {.max_slope = 58},
                   .density = 0.03F,
                   .spacing = 2,
                   .coverage = 0.65F,
                   .patch_size = 18,
                   .max_scale = 1.7F,
                   .alignment = 0.4F});
    strew(rocks, {.models = {{make_rock({.seed = 4, .angularity = 0.35F})},
                             {make_rock({.seed = 5, .size = {3, 2, 2.4}, .angularity = 0.5F})}},
                  .rule = {.min_height = -5.0F},
                  .density = 0.05F,
                  .min_scale = 0.25F,
                  .max_scale = 1.1F,
                  .tilt = 20});
}

} // namespace

Scene island(const Engine& engine) {
    Scene scene = engine.create_scene();
    const HeightField field = island_ground();
    std::vector<TerrainLayer> layers = terrain_layers::landscape(1.25F);
    layers[terrain_layers::dirt_index].is_painted_only = true;
    layers[terrain_layers::rock_index].rule.min_slope = 52;
    const PaintMap reefs = paint(4, [](vec2 place) { return std::array{0.0F, 0.0F, 0.0F, 0.8F * reef(place)}; });
    Entity terrain = scene.add(Terrain{.height_field = field, .layers = layers, .paint = reefs},
                               {.position = {corner.x, 0, corner.y}});
    terrain.set_name("terrain");
    terrain.set(Collider{.shape = ColliderShape::height_field, .height_field = field});
    terrain.set(Grass{.layer = terrain_layers::grass_index, .density = 200, .height = 0.5F});
    add_plants(scene, terrain);

    scene
        .add(Water{.color = {0.003, 0.028, 0.06},
                   .absorption = {0.5, 0.075, 0.045},
                   .foam = 0.3F,
                   .whitecaps = 0.1F,
                   .wave_height = 0.28F,
                   .wave_length = 8,
                   .wave_direction = 80})
        .set_name("sea");
    add_harbour(scene, {.position = {40, 0, -14}, .rotation = glm::angleAxis(-0.5F, glm::vec3(0, 1, 0))});

    const auto add_view = [&](const std::string& name, const glm::vec3& eye, const glm::vec3& target) {
        const Transform place{.position = eye, .rotation = glm::quatLookAt(glm::normalize(target - eye), {0, 1, 0})};
        scene.add(Lens{.fov = 52, .near_plane = 0.1F}, place).set_name(name);
    };
    add_view("lagoon", {52, 2.8, 24}, {-30, 9, -42});
    add_view("above", {190, 85, 250}, {-20, 0, 0});
    add_view("diver", {36, -0.9, 16}, {26, -0.6, 5});

    Settings& settings = scene.settings();
    settings.sky = {.mode = SkyMode::atmosphere, .ground = 0.06F};
    settings.clouds = {.coverage = 0.2F, .height = 1100};
    settings.day = {.hour = 14.6F, .latitude = 25, .north = 35, .date = 80};
    settings.fog = {.mode = FogMode::volumetric, .extinction = 0.0002F, .falloff = 40.0F};
    settings.wind.velocity = {1, 0, -4.5};
    settings.shadows.distance = 600.0F;
    settings.gi.voxel_size = 0.5F;
    settings.post.tone_mapper = ToneMapper::neutral;
    return scene;
}

} // namespace gloam::demo
