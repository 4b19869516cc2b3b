// A figure finds its way around a wall.

#include "scenes.h"

gloam::Scene examples::navigation(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    const Material grid(materials::grid());
    add_colliders(scene.add(MeshInstance{Mesh(shapes::kit(KitShape::floor, {12, 0.2, 12})), grid}));
    add_colliders(scene.add(MeshInstance{Mesh(shapes::kit(KitShape::wall, {3, 2, 0.3})), grid}));

    Entity walker = scene.add(make_figure(), {.position = {0.5, 0, -2}});
    walker.set_name("walker");
    set_up_character(walker);
    walker.set(Agent{});
    Navigation(scene).go_to(walker, {.position = {0, 0, 2}});
    scene.add(Lens{}, Transform::looking({4, 3, 4}, {0, 0.5, 0}));
    return scene;
}
