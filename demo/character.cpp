#include "demo/course.h"
#include "demo/demo.h"
#include "demo/meshes.h"
#include "demo/placing.h"
#include "demo/skirt.h"
#include "demo/valley.h"

#include <gloam/builtin.h>
#include <gloam/locomotion.h>
#include <gloam/physics.h>

#include <glm/gtc/quaternion.hpp>

namespace gloam::demo {
namespace {

/// It goes with the figure.
void add_camera(Scene& scene, const Entity& figure, const std::string& name, const glm::vec3& eye,
                const glm::vec3& target, float fov) {
    Entity camera = add_child(scene, figure, Lens{.fov = fov, .near_plane = 0.1F});
    camera.set_transform({eye, glm::quatLookAt(glm::normalize(target - eye), {0, 1, 0})});
    camera.set_name(name);
}

} // namespace

Scene character(const Engine& engine) {
    Scene scene = engine.create_scene();
    add_valley(scene);
    const Transform place{.position = {-112, course_height, 22}, .rotation = turned(1.1F)};
    add_course(scene, scene.add(place));

    const Transform start{place.matrix() * glm::dvec4(-13, 0, 0, 1), place.rotation * glm::quat(turned(pi / 2))};
    const Entity figure = scene.add(make_figure(), start);
    add_skirt(scene, figure);
    set_up_character(figure, {.walk_speed = 1.8F, .run_speed = 5.5F});
    Physics(scene).steer(figure, {.direction = start.rotation * glm::vec3(0, 0, 0.7F), .run = true});
    add_camera(scene, figure, "beside", {-3.1, 1.05, 1.7}, {0, 1.45, 0.1}, 56);
    add_camera(scene, figure, "close", {-1.5, 1.3, 2.2}, {0, 0.95, 0}, 44);

    Settings& settings = scene.settings();
    settings.wind = {.velocity = place.rotation * glm::vec3(5, 0, -1)};
    settings.sky = {.mode = SkyMode::atmosphere, .ground = 0.12F};
    settings.clouds = {.coverage = 0.15F, .height = 1700, .wind = 2.0F * settings.wind.velocity};
    settings.day = {.hour = 9.5F, .date = 120};
    settings.shadows.distance = 60.0F;
    settings.post.tone_mapper = ToneMapper::neutral;
    return scene;
}

} // namespace gloam::demo
