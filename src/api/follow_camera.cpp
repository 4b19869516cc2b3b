#include "api/follow_camera.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::detail {
namespace {

/// How long the camera takes to back out again once a wall has gone.
constexpr double return_seconds = 0.25;
/// A capsule that has gone farther in one frame has been teleported.
constexpr double cut_distance = 20;

/// The share of a gap that is left after this long.
double remaining(double seconds, double lag) {
    return lag > 0 ? std::exp(-seconds / lag) : 0;
}

} // namespace

glm::dquat rotation_for(const Angles& angles) {
    return glm::angleAxis(glm::radians(-angles.x), glm::dvec3(0, 1, 0)) *
           glm::angleAxis(glm::radians(angles.y), glm::dvec3(1, 0, 0));
}

void FollowCamera::update(const Physics& physics, const Subject& subject, const PlayerSettings& settings,
                          const Angles& angles, double seconds) {
    ease(subject, settings, angles, seconds);
    const Character& capsule = subject.character;
    const QueryFilter walls{.ignore = subject.entity, .ignored_layers = capsule.ignored_layers, .characters = false};
    // Each ball is smaller than the last, so it starts clear of what stopped that one.
    float radius = capsule.radius * 0.6F;
    const auto room = [&](const glm::dvec3& from, const glm::dvec3& way, double length) {
        radius *= 0.9F;
        const std::optional<Hit> hit = physics.cast_shape({.shape = ColliderShape::sphere, .radius = radius},
                                                          {.position = from}, from + (way * length), walls);
        return hit ? std::copysign(hit->distance, length) : length;
    };

    const glm::dvec3 up(0, 1, 0);
    const double middle = capsule.height / 2;
    const double eye_height = settings.eye_height.value_or(capsule.height - (capsule.radius / 2));
    glm::dvec3 eye = subject.feet + (up * middle);
    eye += up * room(eye, up, eye_height + height_lag_ - middle);
    clearance_ = radius;

    const glm::dvec3 forward = rotation() * glm::dvec3(0, 0, -1);
    if (settings.view == PlayerView::third_person) {
        if (settings.shoulder != 0) {
            const glm::dvec3 right = rotation() * glm::dvec3(1, 0, 0);
            eye += right * room(eye, right, settings.shoulder);
        }
        distance_ = room(eye, -forward, distance_);
        eye -= forward * distance_;
    } else {
        distance_ = 0;
    }
    camera_ = {.eye = eye, .target = eye + (forward * std::max(distance_, 1.0)), .lens = settings.lens};
}

glm::dquat FollowCamera::rotation() const {
    return rotation_for(angles_);
}

void FollowCamera::ease(const Subject& subject, const PlayerSettings& settings, const Angles& angles, double seconds) {
    if (!last_feet_ || glm::distance(*last_feet_, subject.feet) > cut_distance) {
        angles_ = angles;
        height_lag_ = 0;
        distance_ = settings.distance;
    } else {
        angles_ = glm::mix(angles, angles_, remaining(seconds, settings.look_smoothing));
        // A jump is followed at once.
        const double most = subject.character.step_height;
        height_lag_ -= subject.grounded ? subject.feet.y - last_feet_->y : 0;
        height_lag_ = std::clamp(height_lag_ * remaining(seconds, settings.step_smoothing), -most, most);
        distance_ = glm::mix(double{settings.distance}, distance_, remaining(seconds, return_seconds));
    }
    last_feet_ = subject.feet;
}

} // namespace gloam::detail
