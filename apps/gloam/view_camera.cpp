#include "view_camera.h"

#include <glm/common.hpp>

#include <array>

namespace gloam::cli {
namespace {

bool is_inside(const Bounds& bounds, const glm::dvec3& point) {
    return !bounds.empty() && glm::clamp(point, bounds.min, bounds.max) == point;
}

} // namespace

std::span<const std::string_view> choice_names(CameraMode) {
    static constexpr std::array<std::string_view, 2> names{"orbit", "fly"};
    return names;
}

ViewCamera::ViewCamera(const Scene& scene, const Camera& start)
    : scene_(scene), orbit_(scene, start), fly_(scene, start),
      mode_(is_inside(scene.bounds(), start.eye) ? CameraMode::fly : CameraMode::orbit) {}

void ViewCamera::set_mode(CameraMode mode) {
    if (mode == mode_) {
        return;
    }
    const Camera before = current();
    mode_ = mode;
    if (mode == CameraMode::orbit) {
        orbit_ = OrbitCamera(scene_, before);
    } else {
        current() = before;
    }
}

void ViewCamera::frame_scene(Size size) {
    current() = Camera::framing(scene_.bounds(), static_cast<double>(size.width) / size.height);
}

void ViewCamera::update(const Frame& frame) {
    if (mode_ == CameraMode::orbit) {
        orbit_.update(frame);
    } else {
        fly_.update(frame);
    }
}

Camera& ViewCamera::current() {
    return mode_ == CameraMode::orbit ? static_cast<Camera&>(orbit_) : fly_;
}

} // namespace gloam::cli
