#include "bench/scenes.h"
#include "demo/demo.h"

#include <gloam/terrain.h>

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::bench {

Benchmark island(const Engine& engine) {
    const Scene scene = demo::island(engine);
    auto move = [terrain = scene.find("terrain")](Camera& camera, double t) {
        const double climb = glm::smoothstep(5.0, 10.0, t);
        const double heading = 3.3 + (0.6 * std::sin(0.8 * t));
        camera.eye = {92 - (9 * t), 0, 14 + (2 * t)};
        camera.eye.y =
            std::max(ground_at(terrain, camera.eye).value_or(GroundPoint{}).position.y, 0.0) + 1.7 + (30 * climb);
        camera.target = camera.eye + glm::dvec3(std::cos(heading), -0.25 * climb, std::sin(heading));
    };
    return {.scene = scene,
            .camera = {.lens = {.fov = 60, .near_plane = 0.1F}},
            .warm_up_frames = 60,
            .frames = 600,
            .move = move};
}

} // namespace gloam::bench
