#include "demo/courtyard.h"

#include "demo/demo.h"

#include <glm/gtc/quaternion.hpp>

namespace gloam::demo {
namespace {

void add_sunset(Scene& scene) {
    scene.add(Sun{.direction = {1, -0.36, -0.42}, .color = {1, 0.6, 0.28}, .lux = 1500}).set_name("sun");
    Settings& settings = scene.settings();
    settings.sky = {.mode = SkyMode::gradient, .color = {10, 24, 70}, .horizon = {110, 75, 62}, .ground = 0.4F};
    settings.shadows.distance = 35;
    settings.shadows.split = 0.6F;
}

void add_camera(Scene& scene, const std::string& name, const glm::vec3& eye, const glm::vec3& target, float fov) {
    const glm::quat rotation = glm::quatLookAt(glm::normalize(target - eye), {0, 1, 0});
    scene.add(Lens{.fov = fov, .near_plane = 0.1F}, {.position = eye, .rotation = rotation}).set_name(name);
}

} // namespace

Scene courtyard(const Engine& engine) {
    Scene scene = engine.create_scene();
    add_building(scene);
    add_garden(scene);
    add_lamps(scene);
    add_sunset(scene);
    add_camera(scene, "court", {1.6, 1.6, 5.4}, {-0.6, 1.9, -6}, 52);
    add_camera(scene, "gallery", {7.4, 1.6, 7.4}, {3.5, 1.8, -6}, 55);
    return scene;
}

} // namespace gloam::demo
