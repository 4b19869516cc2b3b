#pragma once

#include <gloam/camera_controls.h>

#include <span>
#include <string_view>

namespace gloam::cli {

enum class CameraMode { orbit, fly };
std::span<const std::string_view> choice_names(CameraMode);

/// The viewer's camera, which changes between orbiting and flying without moving.
class ViewCamera {
public:
    /// Flies if it starts inside the scene, and orbits otherwise.
    ViewCamera(const Scene& scene, const Camera& start);

    [[nodiscard]] CameraMode mode() const { return mode_; }
    void set_mode(CameraMode mode);
    /// For a target that the user has named, in place of the scene's middle.
    void orbit_around(const glm::dvec3& target) { orbit_.target = target; }
    /// The view stays as it is.
    void set_scene(const Scene& scene) { scene_ = scene; }
    /// Backs away until the whole scene shows.
    void frame_scene(Size size);
    void update(const Frame& frame);

    [[nodiscard]] Camera& current();
    [[nodiscard]] double& speed() { return fly_.speed; }

private:
    Scene scene_;
    OrbitCamera orbit_;
    FlyCamera fly_;
    CameraMode mode_;
};

} // namespace gloam::cli
