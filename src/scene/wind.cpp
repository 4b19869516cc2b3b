// Gusts are a sum of waves with Kolmogorov's spectrum, in which an eddy's speed goes as the cube root of its size.

#include "scene/wind.h"

#include "core/fields.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

namespace gloam::detail {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr double size_ratio = 0.8; ///< Of each wave to the one before.
/// How fast the pattern changes, beside how fast it passes.
constexpr double churn = 0.15;

/// The ground flattens eddies.
glm::dvec3 flattened_direction(double around, double rise) {
    return glm::normalize(
        glm::dvec3(std::cos(full_turn * around), glm::fract(rise) - 0.5, std::sin(full_turn * around)));
}

} // namespace

void Wind::advance(const WindSettings& settings, double seconds) {
    check_group("wind", settings);
    settings_ = settings;
    drift_ += glm::dvec3(settings.velocity) * seconds;
    distance_ += glm::length(glm::dvec3(settings.velocity)) * seconds;
}

LocalWind Wind::around(const glm::dvec3& place, const glm::dvec3& velocity) const {
    LocalWind wind{.mean = settings_.velocity};
    const glm::dvec3 mean(wind.mean);
    const double speed = glm::length(mean);
    // The waves' mean squares are a geometric series, whose sum is to be the square of gusts * speed.
    const double power_ratio = std::cbrt(size_ratio * size_ratio);
    const double power = (1 - std::pow(power_ratio, wind.waves.size())) / (1 - power_ratio) / 2;
    const double strongest = settings_.gusts * speed / std::sqrt(power);

    for (double index = 0; WindWave& wave : wind.waves) {
        const double size = std::pow(size_ratio, index++);
        const double frequency = full_turn / (settings_.gust_size * size);
        // Irrational steps leave no two alike.
        const glm::dvec3 number =
            frequency * flattened_direction(index * std::numbers::phi, index * std::numbers::sqrt2);
        const double phase = glm::dot(number, place - drift_) + (churn * frequency * distance_) + (index * index);
        wave = {.number = number,
                .phase = static_cast<float>(std::remainder(phase, full_turn)),
                .amplitude = strongest * std::cbrt(size) *
                             flattened_direction(index * std::numbers::e, index * std::numbers::sqrt3),
                .rate = static_cast<float>(glm::dot(number, velocity - mean) + (churn * frequency * speed))};
    }
    return wind;
}

glm::vec3 Wind::at(const glm::dvec3& place) const {
    const LocalWind wind = around(place, glm::dvec3(0));
    glm::vec3 sum = wind.mean;
    for (const WindWave& wave : wind.waves) {
        sum += wave.amplitude * std::sin(wave.phase);
    }
    return sum;
}

} // namespace gloam::detail
