// Standard materials, a built-in one, one from a file of GLSL, and a decal.

#include "scenes.h"

gloam::Scene examples::surfaces(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    scene.add(MeshInstance{Mesh(shapes::kit(KitShape::floor, {12, 0.2, 8})), Material(materials::paving())});

    Material burning({.shader = engine.load_shader(examples::folder / "materials/dissolve.material")});
    burning.set_parameter("progress", 0.4F);
    const Material gold({.base_color = {1, 0.77, 0.34}, .metallic = 1, .roughness = 0.25F});
    const Material lacquer({.base_color = {0.5, 0.02, 0.02}, .clearcoat = 1});
    const Material glass({.base_color = glm::vec3(1), .roughness = 0, .transmission = 1, .thickness = 1});

    const Mesh ball(shapes::sphere());
    for (double x = -1.8; const Material& material : {gold, lacquer, glass, burning}) {
        scene.add(MeshInstance{ball, material}, {.position = {x, 0.5, 0}});
        x += 1.2;
    }
    leave_mark(scene, {.point = {1.8, 0, 0.3}, .normal = {0, 1, 0}}, decals::scorch_mark());
    scene.add(Lens{.fov = 40}, Transform::looking({0, 1.8, 4}, {0, 0.4, 0}));
    return scene;
}
