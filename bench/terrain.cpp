#include "demo/terrain.h"
#include "bench/scenes.h"

#include <gloam/terrain.h>

#include <cmath>

namespace gloam::bench {

Benchmark terrain(const Engine& engine, int samples) {
    if (samples < 513 || samples > 8193) {
        throw Error("bench terrain: N must be from 513 to 8193");
    }
    const Scene scene = demo::highlands(engine, samples);
    // It runs through the grass for four seconds, and then climbs.
    const auto fly = [ground = scene.find("terrain")](Camera& camera, double seconds) {
        const double angle = 0.15 * seconds;
        const glm::dvec3 place(60 * (std::cos(angle) - 1), 0, -60 * std::sin(angle));
        const double climb = std::max(seconds - 4, 0.0);
        camera.eye =
            ground_at(ground, place).value_or(GroundPoint{}).position + glm::dvec3(0, 1.7 + (8 * climb * climb), 0);
        camera.target = camera.eye + glm::dvec3(-std::sin(angle), -0.12, -std::cos(angle));
    };
    return {.scene = scene, .camera = {.lens = {.fov = 60}}, .warm_up_frames = 60, .frames = 300, .move = fly};
}

} // namespace gloam::bench
