#include "demo/demo.h"
#include "demo/flagpole.h"
#include "demo/meshes.h"
#include "demo/placing.h"
#include "demo/valley.h"

#include <glm/gtc/quaternion.hpp>

namespace gloam::demo {

Scene cloth(const Engine& engine) {
    Scene scene = engine.create_scene();
    add_valley(scene);
    const Transform place{.position = {-112, 0, 22}, .rotation = glm::angleAxis(pi / 2, glm::vec3(0, 1, 0))};
    const Entity site = scene.add(place);
    add_flagpole(scene, site);
    Entity view = add_child(scene, site, Lens{.fov = 46, .near_plane = 0.5F});
    view.set_transform({.position = {4.5, 2.2, 15},
                        .rotation = glm::quatLookAt(glm::normalize(glm::vec3(-1.5, 3.5, -15)), {0, 1, 0})});
    view.set_name("flag view");

    Settings& settings = scene.settings();
    settings.wind = {.velocity = place.rotation * glm::vec3(8, 0, 0)};
    settings.sky = {.mode = SkyMode::atmosphere, .ground = 0.12F};
    settings.clouds = {.coverage = 0.15F, .height = 1700, .wind = 2.0F * settings.wind.velocity};
    settings.day = {.hour = 11.0F, .date = 120};
    settings.gi.voxel_size = 0.5F;
    settings.post.tone_mapper = ToneMapper::neutral;
    return scene;
}

} // namespace gloam::demo
