#include "demo/forest.h"
#include "bench/scenes.h"
#include "demo/demo.h"

#include <glm/common.hpp>

#include <cmath>

namespace gloam::bench {

Benchmark forest(const Engine& engine) {
    const Scene scene = demo::forest(engine);
    auto move = [scene](Camera& camera, double t) {
        const double climb = glm::smoothstep(4.0, 9.0, t);
        const double heading = 0.7 * std::sin(0.9 * t);
        camera.eye = demo::forest_track(scene, -60 + (9 * t)) + glm::dvec3(0, 1.7 + (40 * climb), 0);
        camera.target = camera.eye + glm::dvec3(std::cos(heading), 0.1 - (0.35 * climb), std::sin(heading));
    };
    return {.scene = scene,
            .camera = {.lens = {.fov = 60, .near_plane = 0.1F}},
            .warm_up_frames = 60,
            .frames = 600,
            .move = move};
}

} // namespace gloam::bench
