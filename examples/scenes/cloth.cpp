// A flag in the wind, pinned to its pole.

#include "scenes.h"

gloam::Scene examples::cloth(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    scene.add(MeshInstance{Mesh(shapes::cylinder(0.04F, 4))}, {.position = {-1.5, -1, 0}});

    Entity flag =
        scene.add(MeshInstance{Mesh(shapes::sheet({3, 2}, {30, 20})), Material({.base_color = {0.7, 0.1, 0}})});
    flag.set(Cloth{});
    scene.add(ClothPin{.size = {0.02, 2.1, 0.02}}, {.position = {-1.5, 0, 0}}).set_parent(flag);
    scene.settings().wind.velocity = {8, 0, -1};
    scene.add(Lens{}, Transform::looking({0, -0.5, 4}, {0, -0.2, 0}));
    return scene;
}
