#pragma once

// Cameras that follow the mouse and keys. Their fields may be changed at any time. Turning levels the
// horizon, with +Y up, and stops just short of straight up and down.

#include <gloam/camera.h>
#include <gloam/input.h>
#include <gloam/scene.h>

namespace gloam {

/// Dragging looks around. W, A, S and D move, Q sinks, E rises and Shift hurries. The wheel sets the speed.
struct FlyCamera : Camera {
    /// Starts as the scene's camera, at a speed that suits the scene's size and the camera's height.
    explicit FlyCamera(const Scene& scene);
    FlyCamera(const Scene& scene, const Camera& start);

    /// Takes in a frame's input.
    void update(const Frame& frame);

    double speed; ///< m/s.
};

/// Dragging with the left button circles the target, and with the right or middle one pans. The wheel zooms.
struct OrbitCamera : Camera {
    /// Starts as the scene's camera, with the target moved along the line of sight to the scene's middle.
    explicit OrbitCamera(const Scene& scene);
    OrbitCamera(const Scene& scene, const Camera& start);

    /// Takes in a frame's input.
    void update(const Frame& frame);

    /// Where zooming stops, in metres from the target. They start in proportion to the scene.
    double min_distance;
    double max_distance;
};

} // namespace gloam
