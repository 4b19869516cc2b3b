// A raft is dropped onto the sea, and rides its waves.

#include "scenes.h"

gloam::Scene examples::water(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    scene.add(Water{.wave_height = 0.4F});

    Entity raft = scene.add(MeshInstance{Mesh(shapes::kit(KitShape::box, {2, 0.4, 2})), Material(materials::planks())},
                            {.position = {0, 1, 0}});
    raft.set_name("raft");
    raft.set(Collider{.size = {2, 0.4, 2}});
    raft.set(Body{});

    scene.settings().day.hour = 17.0F;
    scene.add(Lens{}, Transform::looking({3, 2, 4}, {0, 0.3, 0}));
    return scene;
}
