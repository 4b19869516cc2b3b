// A ball is thrown at a stack of crates.

#include "scenes.h"

gloam::Scene examples::physics(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    add_colliders(scene.add(MeshInstance{Mesh(shapes::kit(KitShape::floor, {30, 1, 30}))}));

    const MeshInstance crate{Mesh(shapes::kit(KitShape::box, {1, 1, 1})), Material(materials::planks())};
    for (int level = 0; level < 4; ++level) {
        Entity entity = scene.add(crate, {.position = {0, level + 0.5, 0}});
        entity.set_name("crate " + std::to_string(level));
        entity.set(Collider{});
        entity.set(Body{.mass = 10.0F});
    }

    Entity ball = scene.add(MeshInstance{Mesh(shapes::sphere())}, {.position = {-6, 1, 0}});
    ball.set(Collider{.shape = ColliderShape::sphere, .bounce = 0.4F});
    ball.set(Body{.mass = 30.0F});
    Physics(scene).set_velocity(ball, {7, 5, 0});
    scene.add(Lens{}, Transform::looking({0, 3, 8}, {1, 1.5, 0}));
    return scene;
}
