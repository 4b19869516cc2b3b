#include "animation/parameters.h"

#include "animation/names.h"

#include <gloam/locomotion.h>

#include <glm/trigonometric.hpp>

#include <cmath>
#include <limits>
#include <span>

namespace gloam::animation {
namespace {

constexpr std::array<std::string_view, 6> movement_names{"speed",    "direction", "rise",
                                                         "grounded", "jumping",   "air_seconds"};

float checked(std::string_view name, double value) {
    if (std::isnan(value) || std::abs(value) > std::numeric_limits<float>::max()) {
        throw Error(fmt::format("parameter '{}': must be finite, not {}", name, value));
    }
    return static_cast<float>(value);
}

} // namespace

Parameters::Parameters(const AnimationGraph& graph)
    : values_(graph.parameters.size() + graph.triggers.size()), first_trigger_(graph.parameters.size()) {
    for (const auto& [name, value] : graph.parameters) {
        names_.push_back(name);
        set(name, value);
    }
    names_.insert(names_.end(), graph.triggers.begin(), graph.triggers.end());
    check_distinct("parameter", names_);
    std::ranges::transform(movement_names, followed_.begin(), [this](std::string_view name) {
        return std::ranges::count(names_, name) > 0 ? std::optional(index(name)) : std::nullopt;
    });
}

std::size_t Parameters::index(std::string_view name) const {
    return index_named("parameter", name, names_);
}

void Parameters::set(std::string_view name, double value) {
    const std::size_t found = index(name);
    values_[found] = checked(name, value);
}

void Parameters::follow(const Movement& movement) {
    const glm::vec3& velocity = movement.local_velocity;
    const std::array<double, 6> values{std::hypot(velocity.x, velocity.z),
                                       glm::degrees(std::atan2(velocity.x, velocity.z)),
                                       velocity.y,
                                       movement.grounded ? 1.0 : 0.0,
                                       movement.jumping ? 1.0 : 0.0,
                                       movement.air_seconds};
    for (std::size_t which = 0; which < values.size(); ++which) {
        if (const std::optional<std::size_t> place = followed_[which]) {
            values_[*place] = checked(movement_names[which], values[which]);
        }
    }
}

void Parameters::clear_triggers() {
    std::ranges::fill(std::span(values_).subspan(first_trigger_), 0.0F);
}

} // namespace gloam::animation
