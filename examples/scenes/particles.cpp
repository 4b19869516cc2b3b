// A ready-made fire, and a fountain of sparks that bounce.

#include "scenes.h"

gloam::Scene examples::particles(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    scene.settings().day.hour = 20.0F;
    scene.add(MeshInstance{Mesh(shapes::plane({20, 20})), Material({.base_color = glm::vec3(0.2F)})});

    play_effect(scene, effects::fire(), {.position = {-1, 0, 0}});
    scene.add(
        Emitter{.rate = 300,
                .life = 2,
                .launch = {.spread = 12, .speed = 5},
                .motion = {.collision = ParticleCollision::bounce},
                .look = {.blend = ParticleBlend::additive, .keys = {{.size = 0.02F, .emission = {50, 200, 600}}}}},
        {.position = {1, 0.1, 0}});
    scene.add(Lens{}, Transform::looking({0, 1.2, 3.5}, {0, 0.7, 0}));
    return scene;
}
