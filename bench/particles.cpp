#include "bench/meshes.h"
#include "bench/scenes.h"

#include <gloam/effects.h>
#include <gloam/shapes.h>

#include <string>

namespace gloam::bench {
namespace {

/// A floor with pillars in a wind, and an emitter that has `count` particles alive from the first frame.
Benchmark yard(const Engine& engine, Emitter emitter, int count, const std::string& name) {
    constexpr int most = 16'000'000;
    if (count < 1 || count > most) {
        throw Error("bench " + name + ": N must be from 1 to " + std::to_string(most));
    }
    Scene scene = engine.create_scene();
    scene.add(MeshInstance{.mesh = Mesh(floor_mesh(50)), .material = Material({.base_color = glm::vec3(0.3F)})});
    const Mesh pillar(shapes::cylinder(0.4F, 6));
    for (const double x : {-6, -2, 2, 6}) {
        scene.add(MeshInstance{.mesh = pillar}, {.position = {x, 3, -1}});
    }
    scene.add(Sun{.direction = {-2, -2, -1}, .lux = 2000});
    emitter.rate = static_cast<float>(count) / emitter.life;
    emitter.life_variation = 0;
    emitter.head_start = emitter.life;
    emitter.launch.shape = EmitterShape::box;
    scene.add(emitter, {.position = {0, 4.5, 0}});
    scene.add(Attractor{.strength = 8, .radius = 2}, {.position = {0, 5, 0}});

    scene.settings().wind.velocity = {0.5F, 0, 0};
    scene.settings().sky = {.mode = SkyMode::uniform, .color = {10, 20, 40}};
    scene.settings().post.exposure = 10.0F;
    return {.scene = scene, .camera = {.eye = {0, 4, 14}, .target = {0, 3.5, 0}, .lens = {.fov = 50}}, .frames = 200};
}

} // namespace

Benchmark particles(const Engine& engine, int count) {
    return yard(engine,
                {.life = 4,
                 .launch = {.size = {21, 9, 4}, .spread = 180, .speed = 1},
                 .motion = {.gravity = {0, -1, 0},
                            .drag = 1,
                            .turbulence = 2,
                            .eddy_size = 2,
                            .collision = ParticleCollision::bounce},
                 .look = {.blend = ParticleBlend::additive,
                          .keys = {{.size = 0.02F, .emission = {1000, 400, 100}},
                                   {.at = 1, .size = 0.02F, .emission = {400, 50, 4}}},
                          .stretch = 1.0F / 60}},
                count, "particles");
}

Benchmark smoke(const Engine& engine, int count) {
    Emitter emitter = effects::smoke().parts.front().emitter;
    emitter.launch = {.size = {14, 9, 28}};
    emitter.motion.gravity = glm::vec3(0);
    emitter.motion.attraction = 0;
    // Thin, so that every layer shows.
    for (ParticleKey& key : emitter.look.keys) {
        key.size *= 2;
        key.opacity /= 16;
    }
    return yard(engine, emitter, count, "smoke");
}

} // namespace gloam::bench
