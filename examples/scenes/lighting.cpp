// A lamp and a glowing panel at night. Their light bounces off a red wall, with nothing baked.

#include "scenes.h"

gloam::Scene examples::lighting(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    scene.settings().sky.mode = SkyMode::none;

    const Material white({.base_color = glm::vec3(0.8F)});
    const Material red({.base_color = {0.8, 0.05, 0.05}});
    const Material glow({.emission = {10, 40, 100}});
    scene.add(MeshInstance{Mesh(shapes::kit(KitShape::floor, {5, 0.2, 5})), white});
    scene.add(MeshInstance{Mesh(shapes::kit(KitShape::wall, {5, 3, 0.2})), white}, {.position = {0, 0, -2.4}});
    scene.add(MeshInstance{Mesh(shapes::kit(KitShape::wall, {0.2, 3, 5})), red}, {.position = {-2.4, 0, 0}});
    scene.add(MeshInstance{Mesh(shapes::sphere()), white}, {.position = {-0.8, 0.5, 0}});
    scene.add(MeshInstance{Mesh(shapes::box({1, 0.3, 0.1})), glow}, {.position = {1.4, 0.4, -2}});

    scene.add(SpotLight{.direction = {-1, -0.5, 0}, .candela = 400, .radius = 0.1F}, {.position = {1, 2.5, 0}});
    scene.add(Lens{}, Transform::looking({2.5, 1.6, 3}, {-0.6, 0.8, -0.6}));
    return scene;
}
