#pragma once

#include <gloam/camera.h>
#include <gloam/scene.h>

#include <functional>

namespace gloam::bench {

/// A scene to time, and the way to time it.
struct Benchmark {
    Scene scene;
    Camera camera{};
    int warm_up_frames = 10;
    int frames = 100;
    /// Puts the camera and all else that moves where it is after `seconds`. Empty for a still scene.
    std::function<void(Camera& camera, double seconds)> move{};
    /// For a game, which updates its own scene, in place of `move`. It starts again if `seconds` goes back.
    std::function<void(Benchmark& benchmark, double seconds)> play{};
};

} // namespace gloam::bench
