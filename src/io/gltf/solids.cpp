#include "io/gltf/solids.h"

#include <gloam/geometry.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace gloam::io::gltf {
namespace {

// As shares of the mesh's size: a few pixels when it fills the picture.
constexpr double line_radius = 1.0 / 400;
constexpr double max_point_radius = 1.0 / 100;

using Triangles = std::array<std::uint32_t, 3 * solid_triangle_count>;

double measure(const std::vector<glm::vec3>& points, double mesh_size) {
    Bounds bounds;
    for (const glm::vec3& point : points) {
        bounds.include(point);
    }
    const double size = std::max(mesh_size, glm::length(bounds.size()));
    return size > 0 ? size : 1;
}

void begin_solid(Solids& solids, const Triangles& triangles) {
    for (const std::uint32_t corner : triangles) {
        solids.indices.push_back(static_cast<std::uint32_t>(solids.positions.size()) + corner);
    }
}

} // namespace

Solids thicken_points(const std::vector<glm::vec3>& points, double mesh_size) {
    constexpr Triangles octahedron{0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    // The points of a scanned surface then just touch.
    const double spacing = 1 / std::sqrt(static_cast<double>(points.size()));
    const auto radius = static_cast<float>(measure(points, mesh_size) * std::min(max_point_radius, spacing));
    Solids solids;
    for (std::uint32_t point = 0; point < points.size(); ++point) {
        begin_solid(solids, octahedron);
        for (int tip = 0; tip < 6; ++tip) {
            solids.sources.push_back(point);
            solids.positions.emplace_back(points[point])[tip / 2] += tip % 2 == 0 ? radius : -radius;
        }
    }
    return solids;
}

Solids thicken_lines(const std::vector<glm::vec3>& ends, double mesh_size) {
    constexpr Triangles prism{0, 2, 1, 3, 4, 5, 0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4, 2, 0, 3, 2, 3, 5};
    const double radius = measure(ends, mesh_size) * line_radius;
    Solids solids;
    for (std::uint32_t start = 0; start + 1 < ends.size(); start += 2) {
        const glm::dvec3 span = glm::dvec3(ends[start + 1]) - glm::dvec3(ends[start]);
        const glm::dvec3 along = span == glm::dvec3(0) ? glm::dvec3(0, 0, 1) : glm::normalize(span);
        const glm::dvec3 across =
            glm::normalize(glm::cross(along, std::abs(along.y) < 0.5 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0)));
        const glm::dvec3 aside = glm::cross(along, across) * (std::numbers::sqrt3 / 2);
        begin_solid(solids, prism);
        for (const std::uint32_t end : {start, start + 1}) {
            for (const glm::dvec3& outward : {across, aside - (across / 2.0), -aside - (across / 2.0)}) {
                solids.sources.push_back(end);
                solids.positions.emplace_back(glm::dvec3(ends[end]) + (outward * radius));
            }
        }
    }
    return solids;
}

} // namespace gloam::io::gltf
