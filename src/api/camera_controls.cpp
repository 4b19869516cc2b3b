#include <gloam/camera_controls.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam {
namespace {

constexpr glm::dvec3 world_up{0, 1, 0};
constexpr double steepest_radians = glm::radians(89.5);
/// The turn that a drag over the window's height makes.
constexpr double look_angle = glm::radians(120.0);
constexpr double orbit_angle = glm::radians(240.0);
constexpr double seconds_to_cross = 8;
constexpr double running_speed = 5;
constexpr double hurry = 4;
constexpr double factor_per_notch = 1.2;
constexpr double slowest = 1e-9;
constexpr double fastest = 1e12;

/// The diagonal of the box; a room's if it has none.
double scale_of(const Bounds& bounds) {
    const double diagonal = bounds.empty() ? 0 : glm::length(bounds.size());
    return diagonal > 0 ? diagonal : 16;
}

/// Distant scenery must not hurry a camera that stands on the ground.
double starting_speed(const Bounds& bounds, const glm::dvec3& eye) {
    return std::min(scale_of(bounds) / seconds_to_cross, std::max(running_speed, eye.y - bounds.min.y));
}

glm::dvec3 normalized_or(const glm::dvec3& vector, const glm::dvec3& otherwise) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : otherwise;
}

glm::dvec3 forward_of(const Camera& camera) {
    return normalized_or(camera.target - camera.eye, {0, 0, -1});
}

glm::dvec3 right_of(const Camera& camera) {
    return normalized_or(glm::cross(forward_of(camera), camera.up), {1, 0, 0});
}

/// From the eye to the target, after turning rightward by `angles.x` and downward by `angles.y`.
glm::dvec3 turned_sight(const Camera& camera, const glm::dvec2& angles) {
    const glm::dvec3 forward = forward_of(camera);
    const double level = std::hypot(forward.x, forward.z);
    // Looking straight up or down, only the picture's sides tell the heading.
    const glm::dvec3 ahead = level > 1e-6 ? forward : glm::cross(world_up, right_of(camera));
    const double heading = std::atan2(ahead.x, -ahead.z) + angles.x;
    const double pitch = std::clamp(std::atan2(forward.y, level) - angles.y, -steepest_radians, steepest_radians);
    return glm::distance(camera.eye, camera.target) *
           glm::dvec3(std::sin(heading) * std::cos(pitch), std::sin(pitch), -std::cos(heading) * std::cos(pitch));
}

/// In heights of the window, so that a gesture does the same on any display. Buttons held together count once.
glm::dvec2 drag_of(const Frame& frame, std::initializer_list<Button> buttons) {
    for (const Button button : buttons) {
        if (const glm::dvec2 pixels = frame.input.drag(button); pixels != glm::dvec2(0)) {
            return pixels / static_cast<double>(std::max(frame.size.height, 1));
        }
    }
    return {0, 0};
}

double axis_of(const Input& input, Button negative, Button positive) {
    // A tap that ends within one slow frame still counts.
    const auto push = [&](Button button) { return input.held(button) || input.pressed(button) ? 1.0 : 0.0; };
    return push(positive) - push(negative);
}

/// The height, in metres, of what the picture shows at the target's depth.
double height_at_target(const Camera& camera) {
    if (camera.lens.orthographic_height) {
        return *camera.lens.orthographic_height;
    }
    return 2 * glm::distance(camera.eye, camera.target) * std::tan(glm::radians(double{camera.lens.fov}) / 2);
}

void shift(Camera& camera, const glm::dvec3& offset) {
    camera.eye += offset;
    camera.target += offset;
}

void zoom(OrbitCamera& camera, double factor) {
    // A parallel view grows by its height; coming closer would only cut into the scene.
    std::optional<float>& height = camera.lens.orthographic_height;
    const double before = height ? *height : glm::distance(camera.eye, camera.target);
    // A camera that was placed beyond a limit does not jump back to it.
    const double after =
        std::clamp(before * factor, std::min(camera.min_distance, before), std::max(camera.max_distance, before));
    if (height) {
        height = static_cast<float>(after);
    } else {
        camera.eye = camera.target - (forward_of(camera) * after);
    }
}

} // namespace

FlyCamera::FlyCamera(const Scene& scene) : FlyCamera(scene, scene.camera()) {}

FlyCamera::FlyCamera(const Scene& scene, const Camera& start)
    : Camera(start), speed(starting_speed(scene.bounds(), start.eye)) {}

void FlyCamera::update(const Frame& frame) {
    const Input& input = frame.input;
    if (input.scroll().y != 0) {
        speed = std::clamp(speed * std::pow(factor_per_notch, input.scroll().y), slowest, fastest);
    }
    if (const glm::dvec2 drag = drag_of(frame, {Button::mouse_right, Button::mouse_left}); drag != glm::dvec2(0)) {
        target = eye + turned_sight(*this, drag * look_angle);
        up = world_up;
    }
    const glm::dvec3 way = (forward_of(*this) * axis_of(input, Button::s, Button::w)) +
                           (right_of(*this) * axis_of(input, Button::a, Button::d)) +
                           (world_up * axis_of(input, Button::q, Button::e));
    const bool hurries = input.held(Button::left_shift) || input.held(Button::right_shift);
    shift(*this, way / std::max(glm::length(way), 1.0) * (speed * (hurries ? hurry : 1) * frame.seconds));
}

OrbitCamera::OrbitCamera(const Scene& scene) : OrbitCamera(scene, scene.camera()) {}

OrbitCamera::OrbitCamera(const Scene& scene, const Camera& start) : Camera(start) {
    const Bounds bounds = scene.bounds();
    const double scale = scale_of(bounds);
    min_distance = scale * 2e-3;
    max_distance = scale * 1e3;
    if (!bounds.empty()) {
        // With the middle beside or behind the eye, circle something close ahead.
        const glm::dvec3 forward = forward_of(*this);
        target = eye + (forward * std::max(glm::dot(bounds.center() - eye, forward), scale / 20));
    }
}

void OrbitCamera::update(const Frame& frame) {
    if (const glm::dvec2 drag = drag_of(frame, {Button::mouse_left}); drag != glm::dvec2(0)) {
        eye = target - turned_sight(*this, drag * orbit_angle);
        up = world_up;
    }
    const glm::dvec2 pan = drag_of(frame, {Button::mouse_right, Button::mouse_middle}) * height_at_target(*this);
    const glm::dvec3 right = right_of(*this);
    shift(*this, (glm::cross(right, forward_of(*this)) * pan.y) - (right * pan.x));
    if (frame.input.scroll().y != 0) {
        zoom(*this, std::pow(factor_per_notch, -frame.input.scroll().y));
    }
}

} // namespace gloam
