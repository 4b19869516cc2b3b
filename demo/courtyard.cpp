#include "demo/courtyard.h"

#include "demo/demo.h"

#include <glm/gtc/quaternion.hpp>

namespace gloam::demo {
namespace {

void add_sunset(Scene& scene) {
    scene.add(Sun{.direction = {1, -0.3, -0.2}, .color = {1, 0.58, 0.24}, .lux = 1900}).set_name("sun");
    Settings& settings = scene.settings();
    settings.sky = {.mode = SkyMode::gradient, .color = {7, 20, 58}, .horizon = {150, 78, 42}, .ground = 0.3F};
    settings.shadows = {.cascades = 2, .distance = 28.0F, .split = 0.6F};
    settings.post = {.exposure = 6.9F, .tone_mapper = ToneMapper::neutral};
}

void add_camera(Scene& scene, const std::string& name, const glm::vec3& eye, const glm::vec3& target, float fov) {
    const glm::quat rotation = glm::quatLookAt(glm::normalize(target - eye), {0, 1, 0});
    scene.add(Lens{.fov = fov, .near_plane = 0.1F}, {.position = eye, .rotation = rotation}).set_name(name);
}

} // namespace

Scene courtyard(const Engine& engine) {
    Scene scene = engine.create_scene();
    add_building(scene);
    add_fountain(scene);
    add_garden(scene);
    add_hills(scene);
    add_festoons(scene);
    add_lanterns(scene);
    add_sunset(scene);
    add_camera(scene, "court", {4.2, 1.6, 3.9}, {-5, 1.85, -3.2}, 46);
    add_camera(scene, "gallery", {7.4, 1.6, 7.4}, {3.5, 1.8, -6}, 55);
    return scene;
}

} // namespace gloam::demo
