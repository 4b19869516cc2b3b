#include "editor/view.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::editor {
namespace {

constexpr float field_of_view = 55;
constexpr double least_depth = 1e-3;
constexpr double least_distance = 0.02;
constexpr double most_distance = 1e6;
/// A parallel view starts this many times its distance away, so that zooming in cuts nothing off.
constexpr double parallel_setback = 20;

double half_slope(double fov) {
    return std::tan(glm::radians(fov) / 2);
}

} // namespace

std::optional<glm::dvec3> Ray::meet(const glm::dvec3& point, const glm::dvec3& normal) const {
    const double slope = glm::dot(direction, normal);
    const double distance = std::abs(slope) > 1e-4 ? glm::dot(point - origin, normal) / slope : -1;
    return distance >= 0 ? std::optional(at(distance)) : std::nullopt;
}

Ray Ray::transformed(const glm::dmat4& matrix) const {
    return {matrix * glm::dvec4(origin, 1), matrix * glm::dvec4(direction, 0)};
}

View::View(const Camera& camera, const glm::dvec2& size)
    : eye_(camera.eye), size_(glm::max(size, 1.0)), is_parallel_(camera.lens.orthographic_height.has_value()),
      pitch_((is_parallel_ ? *camera.lens.orthographic_height : 2 * half_slope(camera.lens.fov)) / size_.y) {
    const glm::dvec3 ahead = glm::normalize(camera.target - camera.eye);
    const glm::dvec3 right = glm::normalize(glm::cross(ahead, camera.up));
    axes_ = {right, glm::cross(ahead, right), ahead};
}

Ray View::ray(const glm::dvec2& pixel) const {
    const glm::dvec3 across = axes_ * glm::dvec3((pixel - (size_ / 2.0)) * pitch_, 0);
    return is_parallel_ ? Ray{eye_ + across, axes_[2]} : Ray{eye_, glm::normalize(axes_[2] + across)};
}

glm::dvec3 View::toward(const glm::dvec3& point) const {
    return is_parallel_ || point == eye_ ? axes_[2] : glm::normalize(point - eye_);
}

glm::dvec2 View::pixel_of(const glm::dvec3& seen) const {
    return (size_ / 2.0) + (glm::dvec2(seen) / (pitch_ * (is_parallel_ ? 1 : seen.z)));
}

std::optional<glm::dvec2> View::project(const glm::dvec3& point) const {
    const glm::dvec3 seen = (point - eye_) * axes_;
    return seen.z >= least_depth ? std::optional(pixel_of(seen)) : std::nullopt;
}

std::optional<std::pair<glm::dvec2, glm::dvec2>> View::project(const glm::dvec3& from, const glm::dvec3& to) const {
    glm::dvec3 nearer = (from - eye_) * axes_;
    glm::dvec3 farther = (to - eye_) * axes_;
    if (nearer.z > farther.z) {
        std::swap(nearer, farther);
    }
    const double front = std::max(least_depth, farther.z * 1e-3);
    if (farther.z <= front) {
        return std::nullopt;
    }
    if (nearer.z < front) {
        nearer = glm::mix(nearer, farther, (front - nearer.z) / (farther.z - nearer.z));
    }
    return std::pair(pixel_of(nearer), pixel_of(farther));
}

double View::metres_per_pixel(const glm::dvec3& point) const {
    return pitch_ * (is_parallel_ ? 1 : std::max(glm::dot(point - eye_, axes_[2]), least_depth));
}

bool View::may_show(const Bounds& box, const glm::dvec2& low, const glm::dvec2& high) const {
    if (box.empty()) {
        return false;
    }
    const glm::dvec3 middle = box.center() - eye_;
    const glm::dvec3 half = box.size() / 2.0;
    const auto reach = [&](const glm::dvec3& way) { return glm::dot(middle, way) + glm::dot(half, glm::abs(way)); };
    const auto passes = [&](int axis, double pixel, double side) {
        const double edge = (pixel - (size_[axis] / 2)) * pitch_;
        return is_parallel_ ? reach(axes_[axis] * side) >= edge * side
                            : reach((axes_[axis] - (axes_[2] * edge)) * side) >= 0;
    };
    return reach(axes_[2]) >= 0 && passes(0, low.x, 1) && passes(0, high.x, -1) && passes(1, low.y, 1) &&
           passes(1, high.y, -1);
}

glm::dquat Navigator::rotation() const {
    return glm::angleAxis(glm::radians(yaw), glm::dvec3(0, 1, 0)) *
           glm::angleAxis(glm::radians(pitch), glm::dvec3(1, 0, 0));
}

Camera Navigator::camera() const {
    const glm::dmat3 axes = glm::mat3_cast(rotation());
    Camera made{.eye = target + (axes[2] * (distance * (is_parallel ? parallel_setback : 1))),
                .target = target,
                .up = axes[1],
                .lens = {.fov = field_of_view, .near_plane = static_cast<float>(std::min(distance / 50, 0.05))}};
    if (is_parallel) {
        made.lens.orthographic_height = static_cast<float>(2 * distance * half_slope(field_of_view));
    }
    return made;
}

void Navigator::orbit(const glm::dvec2& degrees) {
    yaw = std::remainder(yaw - degrees.x, 360);
    pitch = std::clamp(pitch - degrees.y, -90.0, 90.0);
}

void Navigator::look(const glm::dvec2& degrees) {
    is_parallel = false;
    const glm::dvec3 eye = camera().eye;
    orbit(degrees);
    target += eye - camera().eye;
}

void Navigator::pan(const View& view, const glm::dvec2& pixels) {
    target -= view.axes() * glm::dvec3(pixels * view.metres_per_pixel(target), 0);
}

void Navigator::zoom(double factor, const glm::dvec3& anchor) {
    const double before = std::exchange(distance, std::clamp(distance * factor, least_distance, most_distance));
    target = anchor + ((target - anchor) * (distance / before));
}

void Navigator::fly(const glm::dvec3& way, double seconds) {
    target += ((rotation() * glm::dvec3(way.x, 0, -way.z)) + glm::dvec3(0, way.y, 0)) * (speed * seconds);
}

void Navigator::frame(const Bounds& box, double aspect) {
    if (box.empty()) {
        return;
    }
    const double radius = box.min == box.max ? 1.5 : glm::length(box.size()) / 2;
    const double angle = std::atan(half_slope(field_of_view) * std::min(aspect, 1.0));
    target = box.center();
    distance = std::clamp(1.1 * radius / std::sin(angle), least_distance, most_distance);
}

void Navigator::take(const Camera& other) {
    const glm::dvec3 ahead = glm::normalize(other.target - other.eye);
    yaw = glm::degrees(std::atan2(-ahead.x, -ahead.z));
    pitch = glm::degrees(std::asin(std::clamp(ahead.y, -1.0, 1.0)));
    is_parallel = false;
    target = other.eye + (ahead * distance);
}

} // namespace gloam::editor
