#pragma once

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::render {

/// Gershgorin's bound on the largest singular value, which is exact without shear.
inline float largest_stretch(const glm::dmat3& axes) {
    const glm::dmat3 products = glm::transpose(axes) * axes;
    const glm::dvec3 sums = glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2]);
    return static_cast<float>(std::sqrt(std::max({sums.x, sums.y, sums.z})));
}

} // namespace gloam::render
