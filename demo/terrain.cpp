#include "demo/terrain.h"

#include "demo/demo.h"
#include "demo/meshes.h"

#include <gloam/builtin.h>
#include <gloam/grass.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::demo {
namespace {

/// Lowers the mountains toward the middle, to a floor of gentle hills.
HeightField valley_floor(int samples) {
    HeightField field = make_height_field(
        glm::ivec2(samples), 1, {.seed = 3, .height = 300, .hill_size = 760, .ridges = 0.7F, .erosion = 0.8F});
    field.flatten({.center = field.extent() / 2.0F, .radius = 420, .hardness = 0, .strength = 0.8F}, 20);
    return field;
}

void add_view(Scene& scene, const Entity& ground, const std::string& name, glm::dvec3 eye, const glm::vec3& ahead) {
    eye.y += ground_at(ground, eye).value_or(GroundPoint{}).position.y;
    scene.add(Lens{.fov = 55}, {.position = eye, .rotation = glm::quatLookAt(glm::normalize(ahead), {0, 1, 0})})
        .set_name(name);
}

} // namespace

Scene highlands(const Engine& engine, int samples) {
    HeightField field = valley_floor(samples);
    const glm::vec2 middle = field.extent() / 2.0F;
    PaintMap paint({.size = glm::ivec2(std::min(samples, 2049)), .extent = field.extent(), .channels = 4});
    for (int step = -300; step < 600; ++step) {
        const float along = 0.5F * static_cast<float>(step);
        const glm::vec2 aside(9 * std::sin(along / 23) + (4 * std::sin(along / 9)) + 1.5F, -along);
        paint.cover({.center = middle + aside, .radius = 2.2F, .strength = 0.45F}, terrain_layers::dirt_index);
    }
    const Brush blast{.center = middle + glm::vec2(-7, -19), .radius = 8};
    field.crater(blast, 1.6F);
    paint.cover({.center = blast.center, .radius = 8, .hardness = 0.5F}, terrain_layers::dirt_index);
    paint.cover({.center = blast.center, .radius = 4}, terrain_layers::sand_index);

    Scene scene = engine.create_scene();
    Entity ground = scene.add(Terrain{.height_field = field, .layers = terrain_layers::landscape(8), .paint = paint},
                              {.position = {-middle.x, 0, -middle.y}});
    ground.set_name("terrain");
    ground.set(Grass{.layer = terrain_layers::grass_index});
    add_view(scene, ground, "meadow", {0, 1.7, 0}, {0.05, -0.03, -1});
    add_view(scene, ground, "above", {40, 45, 110}, {-0.3, -0.14, -1});

    Settings& settings = scene.settings();
    settings.sky = {.mode = SkyMode::atmosphere, .ground = 0.12F};
    settings.clouds.coverage = 0.2F;
    settings.day.hour = 15.8F;
    settings.wind.velocity = {3.5, 0, 1};
    settings.shadows.distance = 900.0F;
    settings.gi.voxel_size = 0.5F;
    settings.post.tone_mapper = ToneMapper::neutral;
    return scene;
}

Scene terrain(const Engine& engine) {
    return highlands(engine, 2049);
}

} // namespace gloam::demo
