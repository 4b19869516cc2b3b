#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace gloam::animation {

/// The Delaunay triangles of points in X and Y, which are distinct and not all in line. Where four lie on one circle,
/// as in any grid, the diagonal whose ends have the lower Z is taken.
std::vector<std::array<std::size_t, 3>> delaunay(std::span<const glm::dvec3> points);

} // namespace gloam::animation
