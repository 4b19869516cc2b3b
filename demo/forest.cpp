#include "demo/forest.h"

#include "demo/demo.h"
#include "demo/meshes.h"

#include <gloam/builtin.h>
#include <gloam/grass.h>
#include <gloam/scatter.h>
#include <gloam/vegetation.h>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <future>

namespace gloam::demo {
namespace {

using glm::smoothstep, glm::vec2;

constexpr int forest_samples = 641;
constexpr float forest_side = forest_samples - 1;
constexpr vec2 glade(forest_side / 2);

enum ForestChannel { broadleaves, conifers, undergrowth, forest_channels };

float track_z(float x) {
    return glade.y + (9 * std::sin((x - glade.x) / 31)) + (14 * std::sin((x - glade.x) / 83));
}

float from_track(vec2 place) {
    return std::abs(place.y - track_z(place.x));
}

/// A bowl among hills, so that trees fill the view to the skyline.
HeightField forest_ground() {
    HeightFieldData data =
        make_height_field(glm::ivec2(forest_samples), 1, {.seed = 4, .height = 34, .hill_size = 230, .ridges = 0.1F})
            .data();
    for (int index = 0; float& height : data.heights) {
        const vec2 place(index % forest_samples, index / forest_samples);
        const float rim = smoothstep(50.0F, 330.0F, glm::distance(place, glade));
        height = (height * glm::mix(0.35F, 1.5F, rim)) + (38 * rim * smoothstep(0.0F, 170.0F, from_track(place)));
        ++index;
    }
    return HeightField(std::move(data));
}

PaintMap make_densities(const HeightField& ground) {
    constexpr int cells = 320;
    PaintMapData data{.size = glm::ivec2(cells + 1), .extent = vec2(forest_side), .channels = forest_channels};
    for (int index = 0; index < (cells + 1) * (cells + 1); ++index) {
        const vec2 place = vec2(index % (cells + 1), index / (cells + 1)) * (forest_side / cells);
        const float from_glade = glm::length((place - glade) * vec2(0.7F, 1)) + (7 * noise(place / forest_side, 16));
        const float wooded = smoothstep(3.0F, 4.5F, from_track(place)) * smoothstep(17.0F, 21.0F, from_glade);
        const float cold =
            smoothstep(-8.0F, 14.0F, ground.height_at(place) - 17 + (38 * noise(place / forest_side, 7)));
        const float near_track =
            smoothstep(1.6F, 3.0F, from_track(place)) * smoothstep(70.0F, 25.0F, from_track(place));
        data.values.insert(data.values.end(), {wooded * (1 - cold), wooded * glm::mix(0.06F, 1.0F, cold),
                                               near_track * smoothstep(9.0F, 19.0F, from_glade)});
    }
    return PaintMap(std::move(data));
}

std::vector<TerrainLayer> floor_layers() {
    std::vector layers{terrain_layers::grass(), terrain_layers::dirt()};
    layers[terrain_layers::dirt_index].is_painted_only = true;
    return layers;
}

/// Bare earth on the track, and in patches under the trees.
PaintMap paint_floor(const PaintMap& densities) {
    constexpr int row = (2 * forest_samples) - 1;
    PaintMapData data{.size = glm::ivec2(row), .extent = vec2(forest_side), .channels = 2};
    for (int index = 0; index < row * row; ++index) {
        const vec2 place = vec2(index % row, index / row) / 2.0F;
        const float wooded = densities.value_at(place, broadleaves) + densities.value_at(place, conifers);
        const float shaded = std::min(wooded, 1.0F) * smoothstep(4.0F, 16.0F, from_track(place));
        data.values.push_back(0);
        data.values.push_back(std::max(smoothstep(1.3F, 0.3F, from_track(place)), 0.6F * shaded));
    }
    return PaintMap(std::move(data));
}

template <class Settings>
std::vector<ScatterModel> make_all(Model (*make)(const Settings&), const std::vector<Settings>& kinds) {
    std::vector<std::future<Model>> jobs;
    jobs.reserve(kinds.size());
    for (const Settings& kind : kinds) {
        jobs.push_back(std::async(std::launch::async, make, kind));
    }
    std::vector<ScatterModel> models;
    models.reserve(jobs.size());
    for (std::future<Model>& job : jobs) {
        models.push_back({job.get()});
    }
    return models;
}

void add_plants(Scene& scene, const Entity& terrain, const PaintMap& densities) {
    using enum Species;
    const auto strew = [&](const std::string& name, ForestChannel channel, Scatter scatter) {
        scatter.density_map = densities;
        scatter.density_channel = channel;
        Entity entity = scene.add(scatter);
        entity.set_name(name);
        entity.set_parent(terrain);
    };
    strew(
        "broadleaves", broadleaves,
        {.models = make_all(
             make_tree,
             {{.species = oak, .seed = 1},
              {.species = oak, .seed = 2, .height = 19.0F, .spread = 0.8F, .crown = 0.8F, .leaf_tint = {1.15, 1, 0.8}},
              {.species = oak, .seed = 3, .height = 17.0F, .spread = 0.9F, .crown = 0.85F, .leaf_tint = {0.8, 0.88, 1}},
              {.species = birch, .seed = 1},
              {.species = birch, .seed = 2, .height = 19.0F, .crown = 0.85F, .leaf_tint = {1.3, 1.05, 0.8}}}),
         .density = 0.013F,
         .spacing = 4.5F,
         .min_scale = 0.75F,
         .tilt = 3,
         .seed = 1});
    strew("conifers", conifers,
          {.models =
               make_all(make_tree,
                        {{.species = spruce, .seed = 1},
                         {.species = spruce,
                          .seed = 2,
                          .height = 25.0F,
                          .spread = 0.85F,
                          .crown = 0.8F,
                          .leaf_tint = {0.85, 0.9, 1.1}},
                         {.species = spruce, .seed = 3, .height = 17.0F, .crown = 1.1F, .leaf_tint = {1.2, 1.1, 0.9}}}),
           .rule = {.max_slope = 42},
           .density = 0.018F,
           .spacing = 3.6F,
           .min_scale = 0.7F,
           .tilt = 1.5F,
           .seed = 2});
    strew("bushes", undergrowth,
          {.models = make_all(make_tree, {{.species = bush, .seed = 1},
                                          {.species = bush, .seed = 2, .spread = 1.3F, .leaf_tint = {1.3, 1.1, 1}}}),
           .density = 0.025F,
           .spacing = 2,
           .coverage = 0.5F,
           .patch_size = 22,
           .min_scale = 0.55F,
           .max_scale = 1.3F,
           .seed = 3});
    strew("ferns", undergrowth,
          {.models = make_all(
               make_tree, {{.species = fern, .seed = 1}, {.species = fern, .seed = 2, .leaf_tint = {1.25, 1.05, 0.9}}}),
           .density = 0.5F,
           .spacing = 0.6F,
           .coverage = 0.3F,
           .patch_size = 11,
           .min_scale = 0.7F,
           .max_scale = 1.5F,
           .alignment = 0.5F,
           .seed = 4});
    strew("rocks", undergrowth,
          {.models = make_all(make_rock, {{.seed = 1, .moss = 0.5F},
                                          {.seed = 2, .size = {1.5, 1.3, 1.3}, .moss = 0.3F},
                                          {.seed = 3, .size = {2.6, 1, 1.8}, .angularity = 0.4F, .moss = 0.6F}}),
           .density = 0.03F,
           .coverage = 0.4F,
           .patch_size = 14,
           .min_scale = 0.2F,
           .max_scale = 1.3F,
           .tilt = 15,
           .alignment = 1,
           .seed = 5});
}

void add_view(Scene& scene, const std::string& name, const glm::dvec3& eye, const glm::dvec3& target) {
    const glm::quat rotation = glm::quatLookAt(glm::vec3(glm::normalize(target - eye)), {0, 1, 0});
    scene.add(Lens{.fov = 55, .near_plane = 0.1F}, {.position = eye, .rotation = rotation}).set_name(name);
}

} // namespace

glm::dvec3 forest_track(const Scene& forest, double metres) {
    const float x = glade.x + static_cast<float>(metres);
    return ground_at(forest.find("ground"), {x, 0, track_z(x)}).value_or(GroundPoint{}).position;
}

Scene forest(const Engine& engine) {
    Scene scene = engine.create_scene();
    const HeightField ground = forest_ground();
    const PaintMap densities = make_densities(ground);
    Entity terrain =
        scene.add(Terrain{.height_field = ground, .layers = floor_layers(), .paint = paint_floor(densities)});
    terrain.set_name("ground");
    terrain.set(Grass{.layer = terrain_layers::grass_index, .height = 0.35F, .color = {0.12F, 0.2F, 0.035F}});
    add_plants(scene, terrain, densities);

    const glm::dvec3 up(0, 1, 0);
    add_view(scene, "track", forest_track(scene, -60) + (1.7 * up), forest_track(scene, -25) + (5.0 * up));
    add_view(scene, "glade", forest_track(scene, 14) + (1.7 * up), forest_track(scene, -40) + (9.0 * up));
    add_view(scene, "canopy", forest_track(scene, -40) + (42.0 * up), forest_track(scene, 60) + glm::dvec3(0, 22, 70));

    Settings& settings = scene.settings();
    settings.sky = {.mode = SkyMode::atmosphere, .ground = 0.1F};
    settings.clouds = {.coverage = 0.2F, .wind = {4, 0.5, 2}, .seed = 3};
    settings.day = {.hour = 8.6F, .north = -20};
    settings.fog = {
        .mode = FogMode::volumetric, .extinction = 0.002F, .anisotropy = 0.6F, .height = 10, .falloff = 25.0F};
    settings.wind.velocity = {4, 0, 2.5};
    settings.post = {.exposure_compensation = 0.3F, .tone_mapper = ToneMapper::neutral};
    return scene;
}

} // namespace gloam::demo
