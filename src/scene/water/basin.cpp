// Waves have the spectrum of Pierson and Moskowitz, and the speeds of deep water. Their lengths and directions go in
// irrational steps, so the surface never repeats.

#include "scene/water/basin.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <ranges>

namespace gloam::detail {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr double gravity = 9.81;
constexpr double tension = 7.4e-5; ///< Of the surface, over the density.
/// As shares of `wave_length`.
constexpr double longest_wave = 1.55;
constexpr double shortest_wave = 0.19;
/// The first waves stand still and have no height. They bend the others, whose rows would show from afar.
constexpr int bend_count = 4;
constexpr double longest_bend = 31;
constexpr double shortest_bend = 6;
constexpr double bend_strain = 0.13;
/// In metres.
constexpr double shortest_ripple = 0.03;

glm::dvec2 across(const glm::dvec3& point) {
    return {point.x, point.z};
}

/// From `first` to `last` in equal ratios.
double geometric(double first, double last, double share) {
    return first * std::pow(last / first, share);
}

} // namespace

Basin::Basin(const Water& water, const glm::dmat4& matrix, double time)
    : water_(water), time_(time), center_(matrix[3]) {
    if (const glm::dvec2 x = across(matrix[0]); glm::length(x) > 0) {
        axes_ = glm::dmat2(x.x, x.y, -x.y, x.x) / glm::length(x);
    }
    const auto side = [&](const std::optional<float>& size, int axis) {
        return size ? *size * glm::length(glm::dvec3(matrix[axis])) : std::numeric_limits<double>::infinity();
    };
    extent_ = {side(water.width, 0) / 2, side(water.depth, 1), side(water.length, 2) / 2};

    for (int index = 0; index < bend_count; ++index) {
        const double length = water.wave_length * geometric(longest_bend, shortest_bend, index / (bend_count - 1.0));
        Train& bend = trains_.emplace_back(train(index, length, 180, 0));
        bend.push = bend_strain * length / turn;
    }
    double variance = 0;
    for (int index = bend_count; index < wave_count; ++index) {
        const double share = static_cast<double>(index - bend_count) / (wave_count - bend_count);
        const double size = geometric(longest_wave, shortest_wave, share);
        // Short waves stray farther than long ones.
        Train& wave =
            trains_.emplace_back(train(index, size * water.wave_length, water.wave_spread * (0.7 + share), 1));
        wave.amplitude = size * std::exp(-0.625 * size * size);
        variance += wave.amplitude * wave.amplitude / 2;
    }
    // The height that sailors report is four standard deviations.
    const float height = std::min(water.wave_height, water.wave_length / 10);
    for (Train& wave : trains_) {
        wave.amplitude *= height / 4 / std::sqrt(variance);
    }
    reach_ = 0.9F * height;
}

Basin::Train Basin::train(int index, double length, double spread, double pace) const {
    const double order = index + 1 + (water_.seed * std::numbers::e * wave_count);
    const double side = (2 * glm::fract(order * std::numbers::phi)) - 1;
    const double heading = glm::radians(water_.wave_direction + (std::min(spread, 180.0) * side));
    const double frequency = turn / length * (0.97 + (0.06 * glm::fract(order * std::numbers::sqrt3)));
    const glm::dvec2 number = axes_ * glm::dvec2(std::cos(heading), -std::sin(heading)) * frequency;
    const double rate = pace * std::sqrt(frequency * (gravity + (tension * frequency * frequency)));
    return {.number = number,
            .phase = (turn * glm::fract(index * order * std::numbers::sqrt2)) -
                     ((rate + glm::dot(number, current())) * time_),
            .amplitude = 0,
            .push = 0,
            .rate = rate};
}

Wave Basin::wave_around(const Train& train, const glm::dvec3& place) const {
    const double frequency = glm::length(train.number);
    const double phase = train.phase + glm::dot(train.number, across(place - center_));
    return {.number = train.number,
            .phase = static_cast<float>(turn * glm::fract(phase / turn)),
            .amplitude = static_cast<float>(train.amplitude),
            .push = static_cast<float>((train.push + (2 * water_.choppiness * train.amplitude)) / frequency),
            .sharpness = 0.4F * water_.choppiness,
            .frequency = static_cast<float>(frequency),
            .variance = 0};
}

std::vector<Wave> Basin::waves_around(const glm::dvec3& place, double ripple_slope) const {
    std::vector<Wave> waves;
    waves.reserve(wave_count + ripple_count);
    for (const Train& wave : trains_) {
        waves.push_back(wave_around(wave, place));
    }
    const double longest = shortest_wave * water_.wave_length;
    for (int index = 0; index < ripple_count; ++index) {
        const double share = static_cast<double>(index) / ripple_count;
        Train ripple = train(wave_count + index, geometric(longest, std::min(shortest_ripple, longest / 8), share),
                             std::max(1.7 * water_.wave_spread, 60.0) * (1 + share), 1);
        ripple.amplitude = ripple_slope * std::sqrt(2.0 / ripple_count) / glm::length(ripple.number);
        waves.push_back(wave_around(ripple, place));
    }
    for (const std::span<Wave> kind : {std::span(waves).first(wave_count), std::span(waves).subspan(wave_count)}) {
        float variance = 0;
        for (Wave& wave : kind | std::views::reverse) {
            const float slope = wave.amplitude * wave.frequency;
            wave.variance = variance += slope * slope / 2;
        }
    }
    return waves;
}

glm::dvec2 Basin::current() const {
    return axes_ * across(water_.current);
}

bool Basin::is_below_or_around(const glm::dvec3& point) const {
    const glm::dvec2 offset = glm::abs(across(point - center_) * axes_);
    return offset.x <= extent_.x && offset.y <= extent_.z && center_.y - point.y <= extent_.y;
}

double Basin::height_at(const glm::dvec3& point) const {
    WaveSum sum{};
    for (const Train& wave : trains_) {
        sum = add_wave(sum, wave_around(wave, point), 1);
    }
    return center_.y + std::clamp(sum.height, -reach_, reach_);
}

WaterSurface Basin::surface_at(const glm::dvec3& point) const {
    const double step = water_.wave_length / 500;
    const auto fall_along = [&](const glm::dvec3& way) { return height_at(point - way) - height_at(point + way); };
    const double height = height_at(point);
    return {.height = height,
            .normal = glm::normalize(glm::dvec3(fall_along({step, 0, 0}), 2 * step, fall_along({0, 0, step}))),
            .velocity = velocity_at({point.x, height, point.z})};
}

glm::vec3 Basin::velocity_at(const glm::dvec3& point) const {
    const double depth = std::max(center_.y - point.y, 0.0);
    glm::dvec3 velocity(current().x, 0, current().y);
    WaveSum sum{};
    for (const Train& train : trains_) {
        const Wave wave = wave_around(train, point);
        const double angle = glm::dot(wave.number, sum.place) + wave.phase;
        // Each drop goes round in a circle, forward on the crests.
        const glm::dvec2 forward = train.number * (std::sin(angle) / wave.frequency);
        velocity += glm::dvec3(forward.x, -std::cos(angle), forward.y) *
                    (train.amplitude * train.rate * std::exp(-wave.frequency * depth));
        sum = add_wave(sum, wave, 1);
    }
    return velocity;
}

std::vector<Basin> find_basins(World& world, double time) {
    std::vector<Basin> basins;
    for (const EntityId id : world.holders<Water>()) {
        basins.emplace_back(*world.find<Water>(id), world.world_matrix(id), time);
    }
    return basins;
}

const Basin* basin_at(std::span<const Basin> basins, const glm::dvec3& point) {
    const Basin* around = nullptr;
    const Basin* below = nullptr;
    for (const Basin& basin : basins) {
        if (!basin.is_below_or_around(point)) {
            continue;
        }
        const double level = basin.center().y;
        if (point.y <= level + basin.reach() && point.y <= basin.height_at(point)) {
            around = around == nullptr || level < around->center().y ? &basin : around;
        } else {
            below = below == nullptr || level > below->center().y ? &basin : below;
        }
    }
    return around != nullptr ? around : below;
}

} // namespace gloam::detail
