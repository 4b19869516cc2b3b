// One figure plays a clip. The other blends its gaits to suit a velocity, with a staff in its hand.

#include "scenes.h"

gloam::Scene examples::animation(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    scene.add(MeshInstance{Mesh(shapes::plane({8, 8}))});
    const Model figure = make_figure();
    scene.add(figure, {.position = {-0.8, 0, 0}}).play("walk");

    const Entity runner = scene.add(figure, {.position = {0.8, 0, 0}});
    Animator animator(runner, Locomotion::of(runner).graph());
    animator.follow({.local_velocity = {1, 0, 3}});
    attach(scene.add(MeshInstance{Mesh(shapes::cylinder(0.02F, 1))}), runner, "hand.r");
    scene.add(Lens{.fov = 40}, Transform::looking({2, 1.5, 3.5}, {0, 0.9, 0}));
    return scene;
}
