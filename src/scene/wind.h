#pragma once

#include <gloam/wind.h>

#include <array>

namespace gloam::detail {

/// Adds amplitude * sin(dot(number, offset) + rate * seconds + phase) to the wind.
struct WindWave {
    glm::vec3 number;
    float phase;
    glm::vec3 amplitude;
    float rate;
};

/// The wind around one place and moment.
struct LocalWind {
    std::array<WindWave, 16> waves;
    glm::vec3 mean;
};

/// A scene's gusts. They keep their place when the settings' velocity changes.
class Wind {
public:
    /// Throws `Error`, and changes nothing, for settings out of range.
    void advance(const WindSettings& settings, double seconds);

    /// For offsets from a `place` that moves at `velocity`.
    [[nodiscard]] LocalWind around(const glm::dvec3& place, const glm::dvec3& velocity) const;
    [[nodiscard]] glm::vec3 at(const glm::dvec3& place) const;

private:
    WindSettings settings_;
    glm::dvec3 drift_{0};
    double distance_ = 0; ///< That the air has travelled.
};

} // namespace gloam::detail
