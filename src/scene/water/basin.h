#pragma once

#include "scene/water/wave.h"
#include "scene/world.h"

#include <gloam/water.h>

#include <glm/mat2x2.hpp>

#include <span>
#include <vector>

namespace gloam::detail {

/// A `Water` in its place in the world, at one moment.
class Basin {
public:
    Basin(const Water& water, const glm::dmat4& matrix, double time);

    [[nodiscard]] const Water& water() const { return water_; }
    /// The middle of its surface at rest.
    [[nodiscard]] const glm::dvec3& center() const { return center_; }
    /// From its own X and Z to the world's.
    [[nodiscard]] const glm::dmat2& axes() const { return axes_; }
    /// Half its width, its depth and half its length. They may be infinite.
    [[nodiscard]] const glm::dvec3& extent() const { return extent_; }
    /// No wave rises or sinks farther.
    [[nodiscard]] float reach() const { return reach_; }
    /// In the world's X and Z.
    [[nodiscard]] glm::dvec2 current() const;

    /// Whether the point is within its sides and above its bottom.
    [[nodiscard]] bool is_below_or_around(const glm::dvec3& point) const;
    /// These take only X and Z of their points.
    [[nodiscard]] double height_at(const glm::dvec3& point) const;
    [[nodiscard]] WaterSurface surface_at(const glm::dvec3& point) const;
    /// Of the water itself, which is calmer lower down.
    [[nodiscard]] glm::vec3 velocity_at(const glm::dvec3& point) const;

    /// Its waves and then its ripples, which have this typical slope, for offsets from `place`.
    [[nodiscard]] std::vector<Wave> waves_around(const glm::dvec3& place, double ripple_slope) const;

private:
    /// A wave, before it is given a place.
    struct Train {
        glm::dvec2 number;
        double phase; ///< At the centre.
        double amplitude;
        double push; ///< In metres, beside what its height gives.
        double rate; ///< In still water, in radians a second.
    };

    [[nodiscard]] Train train(int index, double length, double spread, double pace) const;
    [[nodiscard]] Wave wave_around(const Train& train, const glm::dvec3& place) const;

    Water water_;
    double time_;
    glm::dvec3 center_;
    glm::dmat2 axes_{1};
    glm::dvec3 extent_{};
    std::vector<Train> trains_;
    float reach_ = 0;
};

/// Oldest first.
std::vector<Basin> find_basins(World& world, double time);
/// The one that the point is in, or else the nearest below it; null if there is none.
const Basin* basin_at(std::span<const Basin> basins, const glm::dvec3& point);

} // namespace gloam::detail
