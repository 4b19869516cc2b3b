#include "demo/demo.h"
#include "demo/meshes.h"
#include "demo/valley.h"

#include <glm/gtc/quaternion.hpp>

namespace gloam::demo {
namespace {

/// Its lantern burns all day, and shows at dusk.
void add_lighthouse(Scene& scene) {
    const Transform place{.position = {islet.x, valley_height(islet) - 1, islet.y}};
    const auto add_part = [&](const std::vector<glm::vec2>& outline, const MaterialData& material) {
        scene.add(MeshInstance{.mesh = Mesh(lathe(outline, 24)), .material = Material(material)}, place);
    };
    add_part({{4.6, 0}, {4.6, 3}, {4, 3}, {2.6, 24}, {3.7, 25}, {3.7, 26}, {0, 26}},
             {.base_color = {0.8, 0.78, 0.72}, .roughness = 0.8F});
    add_part({{1.9, 26}, {1.9, 29}}, {.base_color = glm::vec3(0.05), .roughness = 0.2F, .emission = {1.6, 0.8, 0.25}});
    add_part({{0, 29}, {3, 29}, {0.3, 32}, {0, 34}}, {.base_color = {0.45, 0.05, 0.03}});
}

void add_sky_view(Scene& scene, const std::string& name, const glm::vec3& eye, const glm::vec3& ahead) {
    const glm::quat rotation = glm::quatLookAt(glm::normalize(ahead), {0, 1, 0});
    scene.add(Lens{.fov = 48, .near_plane = 0.5F}, {.position = eye, .rotation = rotation}).set_name(name);
}

} // namespace

Scene sky(const Engine& engine) {
    Scene scene = engine.create_scene();
    add_valley(scene);
    add_lighthouse(scene);
    add_sky_view(scene, "lake", {-90, 9, 20}, {-1, 0.19, 0});
    add_sky_view(scene, "summit", {600, 1100, 900}, {-1, 0.02, -0.35});

    Settings& settings = scene.settings();
    settings.sky = {.mode = SkyMode::atmosphere, .ground = 0.12F};
    settings.clouds = {.coverage = 0.25F, .height = 1700, .wind = {30, 4, 14}};
    settings.day = {.hour = 16.5F, .rate = 480, .date = 86, .moon_diameter = 1.6F};
    settings.gi.voxel_size = 1.0F;
    settings.gi.distance = 1000.0F;
    settings.post = {.exposure_compensation = 0.5F, .tone_mapper = ToneMapper::neutral};
    return scene;
}

} // namespace gloam::demo
