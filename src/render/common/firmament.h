#pragma once

#include "render/common/shared.h"

#include <gloam/lights.h>

#include <glm/trigonometric.hpp>

#include <cmath>
#include <optional>
#include <vector>

namespace gloam::render {

/// As a chord of the unit sphere.
inline float disc_radius(float angular_diameter) {
    return 2 * std::sin(glm::radians(angular_diameter) / 4);
}

struct Moon {
    vec3 toward;
    vec3 to_sun;
};

/// What lights an atmosphere and clouds, and what shows behind them.
struct Firmament {
    std::vector<Sun> lights; ///< Before any atmosphere dims them. One with no diameter has no disc.
    std::optional<Moon> moon;
    mat3 to_stars{1};          ///< From the world.
    glm::dvec3 cloud_drift{0}; ///< How far the wind has carried the clouds, and their billows have risen.
    /// About the luminance of white in the open. Images of the sky hold multiples of it, so that half floats will do.
    float unit = 1;
    /// Differs whenever a setting of the sky or clouds does.
    std::uint64_t style = 0;
};

} // namespace gloam::render
