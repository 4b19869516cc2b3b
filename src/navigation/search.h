#pragma once

#include "navigation/surface.h"

#include <gloam/navigation.h>

#include <cstdint>
#include <random>

namespace gloam::navigation {

/// How far from the surface a start or a goal may lie, in metres.
inline double snapping_reach(const Profile& profile) {
    return 3 + profile.radius + profile.height;
}

// These add to `effort`: 1 for each patch that they visit, and more for a large one, as its tile may have to be built.
// That does not depend on which tiles there were.

NavigationPath find_path(Surface& surface, const Spot& from, const glm::dvec3& to, std::int64_t& effort);
glm::dvec3 random_point(Surface& surface, const Spot& from, double radius, std::mt19937_64& random,
                        std::int64_t& effort);

/// From 0 to below 1. The standard's distributions differ between libraries.
inline double random_share(std::mt19937_64& random) {
    return static_cast<double>(random() >> 11U) * 0x1p-53;
}

} // namespace gloam::navigation
