#pragma once

#include <gloam/sky.h>

namespace gloam::detail {

struct SkyProgress {
    double day_seconds = 0; ///< Since `day.hour`.
    glm::dvec3 cloud_drift{0};
};

/// How far a scene's day and clouds have run. They go on from where they are when their speeds change.
class SkyClock {
public:
    /// The settings count from the scene's `time` on. Throws `Error`, and changes nothing, for one out of range.
    SkyProgress follow(const DaySettings& day, const CloudSettings& clouds, double time);

private:
    [[nodiscard]] SkyProgress at(double time) const;

    std::optional<float> hour_;
    float rate_ = 0;
    glm::vec3 wind_{0};
    // Counting from the last change keeps the result the same at any frame rate.
    double changed_at_ = 0;
    SkyProgress at_change_;
};

} // namespace gloam::detail
