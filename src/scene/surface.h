#pragma once

// All that can be seen of a mesh, in the form in which it is simplified and compared.

#include <gloam/mesh.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace gloam::detail {

/// What the mesh lacks is 0. Lengths are in units of `Surface::metres`.
struct SurfacePoint {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec4 color{0};
    /// Scaled so that, on average, a step in them is as long as the step on the surface.
    std::array<glm::vec2, 2> uvs{};
    /// Where it goes in trial poses, which turn every joint and apply every morph target.
    std::array<glm::vec3, 2> posed{};
};

struct Surface {
    /// Of a prepared mesh, centred and scaled to a size of 1.
    static Surface of(const MeshData& mesh);

    /// Other triangles on the same points, without the points that they leave unused.
    [[nodiscard]] Surface with_triangles(std::span<const std::uint32_t> corners) const;

    [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
    [[nodiscard]] const SurfacePoint& corner(std::size_t triangle, std::size_t which) const {
        return points[indices[(3 * triangle) + which]];
    }
    [[nodiscard]] float area(std::size_t triangle) const;
    [[nodiscard]] double area() const;

    std::vector<SurfacePoint> points{};
    std::vector<std::uint32_t> vertices{}; ///< The mesh's vertex for each point.
    std::vector<std::uint32_t> indices{};
    double metres = 1;
};

} // namespace gloam::detail
