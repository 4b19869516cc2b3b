#include "bench/meshes.h"
#include "bench/scenes.h"

#include <gloam/builtin.h>
#include <gloam/locomotion.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <vector>

namespace gloam::bench {
namespace {

constexpr double spacing = 2;

struct Walker {
    Entity entity;
    Animator animator;
    glm::dvec3 home;
};

/// Each has its own speed, heading and phase, so nearly all blend three clips.
void move_walkers(std::vector<Walker>& walkers, double t) {
    for (double k = 0; Walker& walker : walkers) {
        const double direction = (2.4 * k) + (0.5 * t);
        const double speed = 2.6 + (2.2 * std::sin((1.7 * k) + (0.4 * t)));
        const double yaw = (0.9 * k) + (0.3 * t);
        walker.animator.follow(Movement{glm::dvec3(std::sin(direction), 0, std::cos(direction)) * speed});
        walker.entity.set_transform({.position = walker.home + (0.3 * glm::dvec3(std::cos(yaw), 0, std::sin(yaw))),
                                     .rotation = glm::angleAxis(yaw, glm::dvec3(0, 1, 0))});
        ++k;
    }
}

} // namespace

Benchmark characters(const Engine& engine, int count) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    const double half_width = spacing * side / 2;
    Scene scene = engine.create_scene();
    scene.add(MeshInstance{.mesh = Mesh(floor_mesh(static_cast<float>(half_width) + 100)),
                           .material = Material({.base_color = {0.16, 0.18, 0.2}, .roughness = 0.8F}),
                           .casts_shadows = false});
    scene.add(Sun{.direction = {-2, -2, -1}, .lux = 100'000});
    Settings& settings = scene.settings();
    settings.gi.mode = GiMode::off;
    settings.sky.mode = SkyMode::gradient;
    settings.shadows = {.cascades = 4, .resolution = 2048, .filter = ShadowFilter::pcf};

    const Model model = make_figure();
    AnimationGraph graph;
    std::vector<Walker> walkers;
    for (int k = 0; k < count; ++k) {
        const Entity entity = scene.add(model);
        if (k == 0) {
            graph = Locomotion::of(entity).graph();
        }
        const glm::dvec3 cell(k % side, 0, -(k / side));
        walkers.push_back({entity, Animator(entity, graph), cell * spacing});
    }
    // Their gaits differ in length, so a while of walking spreads their phases.
    move_walkers(walkers, 0);
    scene.update(10);

    const double middle = half_width - (spacing / 2);
    return {.scene = scene,
            .camera = {.eye = {middle, 1.5 + (0.6 * half_width), 2 + half_width},
                       .target = {middle, 0.5, -0.5 * half_width},
                       .lens = {.fov = 60}},
            .warm_up_frames = 30,
            .frames = 200,
            .move = [walkers](Camera&, double t) mutable { move_walkers(walkers, t); }};
}

} // namespace gloam::bench
