#include "scene/cloth/drape.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace gloam::detail {
namespace {

// More than this from one update to the next is a teleport.
constexpr double sharpest_jolt = 15; // m/s
constexpr double sharpest_turn = std::numbers::pi / 4;

} // namespace

Drape::Drape(std::shared_ptr<const Pattern> pattern, const Posture& posture)
    : pattern_(std::move(pattern)), frame_(frame_of(posture)) {
    start_.reserve(pattern_->weave.places.size());
    for (std::uint32_t mass = 0; mass < pattern_->weave.places.size(); ++mass) {
        start_.push_back(place_of(mass, posture));
    }
    for (const std::uint32_t mass : pattern_->pins) {
        pins_.push_back(start_[mass]);
    }
}

ClothFrame Drape::frame_of(const Posture& posture) const {
    return {.origin = posture.matrix * pattern_->anchor(posture) * glm::dvec4(pattern_->center, 1),
            .axes = pattern_->axes(posture)};
}

glm::vec3 Drape::place_of(std::uint32_t mass, const Posture& posture) const {
    const glm::dvec4 local(posture.position(pattern_->weave.vertex_of_mass[mass]), 1);
    return glm::dvec3(posture.matrix * local) - frame_.origin;
}

bool Drape::jumps_to(ClothFrame next, const Interval& interval) {
    const glm::dvec3 apparent = (next.origin - frame_.origin) / interval.seconds;
    // A speed that lasts is real, however suddenly it began.
    const bool is_jolt = glm::distance(apparent, frame_.velocity) > sharpest_jolt &&
                         glm::distance(apparent, apparent_velocity_) > sharpest_jolt;
    const bool is_flip = glm::determinant(next.axes) * glm::determinant(frame_.axes) < 0;
    const bool is_resize = std::abs((pattern_->scale(next.axes) / pattern_->scale(frame_.axes)) - 1) > 0.01;
    const glm::dquat turn = rotation_of(next.axes) * glm::inverse(rotation_of(frame_.axes));
    const bool is_twist = std::abs(turn.w) < std::cos(sharpest_turn / 2);
    next.velocity = is_jolt ? turn * frame_.velocity : apparent;
    apparent_velocity_ = apparent;
    frame_ = next;
    return is_jolt || is_twist || is_flip || is_resize || interval.is_hitch;
}

void Drape::follow(DrapeMove& move, const Posture& posture, std::span<const ObstacleMove> obstacles,
                   const Interval& interval) {
    move.left = frame_;
    const bool jumps = jumps_to(frame_of(posture), interval);
    move.first_axes = jumps ? frame_.axes : move.left.axes;
    move.velocity = frame_.velocity;
    move.scale = static_cast<float>(pattern_->scale(frame_.axes));

    // Colliders have the last word, and may push a mass a little past its tether.
    constexpr double margin = 1.05;
    reach_ = (margin * move.scale * pattern_->longest_tether * (1 + move.cloth.slack)) + move.cloth.thickness;
    move.extent = (move.scale * pattern_->radius) + move.cloth.range;
    extent_ = move.extent;

    const glm::mat3 carry = jumps ? frame_.axes * glm::inverse(move.left.axes) : glm::dmat3(1);
    move.pins.reserve(pins_.size());
    for (std::size_t pin = 0; pin < pins_.size(); ++pin) {
        move.pins.push_back({carry * pins_[pin], place_of(pattern_->pins[pin], posture)});
        pins_[pin] = move.pins.back().to;
    }
    add_obstacles(move, obstacles, jumps, interval.stepped_seconds);
}

void Drape::add_obstacles(DrapeMove& move, std::span<const ObstacleMove> obstacles, bool jumps, double seconds) const {
    double radius = pattern_->has_loose_piece ? (extent_ * std::numbers::sqrt3) + move.cloth.thickness : 0;
    for (const glm::vec3& pin : pins_) {
        radius = std::max(radius, glm::length(pin) + reach_);
    }
    const glm::dmat3 carry = frame_.axes * glm::inverse(move.left.axes);
    for (ObstacleMove obstacle : obstacles) {
        auto& [before, after] = obstacle;
        const bool stood_still = before.center == after.center && before.rotation == after.rotation;
        before.center -= move.left.origin;
        after.center -= frame_.origin;
        if (jumps && stood_still) {
            before = after;
        } else if (jumps) {
            // It may be a limb, which jumped too.
            before.center = carry * before.center;
            before.rotation = rotation_of(carry) * before.rotation;
        }
        const ObstaclePath path = make_path(obstacle, seconds);
        if (glm::length(path.to) - glm::distance(path.from, path.to) < radius + path.reach) {
            move.obstacles.push_back(path);
        }
    }
}

DrapeView Drape::view(const Posture& posture) const {
    const glm::dmat4 from_masses =
        glm::translate(pattern_->anchor(posture), pattern_->center) * glm::dmat4(glm::inverse(frame_.axes));
    DrapeView view{.from_masses = from_masses};
    view.pins.reserve(pins_.size());
    for (const std::uint32_t mass : pattern_->pins) {
        view.bounds.include(view.pins.emplace_back(posture.position(pattern_->weave.vertex_of_mass[mass])));
    }
    const glm::dmat3 rows = glm::transpose(glm::dmat3(from_masses));
    const glm::dvec3 reach = reach_ * glm::dvec3(glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2]));
    view.bounds = {view.bounds.min - reach, view.bounds.max + reach};
    if (pattern_->has_loose_piece) {
        view.bounds.include(Bounds{glm::dvec3(-extent_), glm::dvec3(extent_)}.transformed(from_masses));
    }
    return view;
}

} // namespace gloam::detail
