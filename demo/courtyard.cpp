#include "demo/courtyard.h"

#include "demo/demo.h"

#include <glm/gtc/quaternion.hpp>

namespace gloam::demo {
namespace {

void add_sunset(Scene& scene) {
    scene.add(Sun{.direction = {1, -0.27, -0.28}, .color = {1, 0.58, 0.24}, .lux = 2300}).set_name("sun");
    Settings& settings = scene.settings();
    settings.sky = {.mode = SkyMode::gradient, .color = {7, 20, 58}, .horizon = {150, 78, 42}, .ground = 0.3F};
    settings.shadows = {.cascades = 2, .distance = 28.0F, .split = 0.6F};
    settings.post = {.exposure_compensation = 0.35F, .tone_mapper = ToneMapper::neutral};
}

void add_viewpoint(Scene& scene, const std::string& name, const glm::vec3& eye, const glm::vec3& target, float fov) {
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
    add_viewpoint(scene, "court", {5.4, 1.45, 2.15}, {-5, 1.7, -3.6}, 46);
    add_viewpoint(scene, "gallery", {7.6, 1.6, 5.6}, {4.6, 1.8, -6}, 55);
    return scene;
}

} // namespace gloam::demo
