#pragma once

// Reads a prepared mesh back as the GPU does, through its meshlets.

#include "core/access.h"
#include "scene/mesh_state.h"

#include <gloam/mesh.h>

#include <glm/geometric.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace gloam::test {

using Triangle = std::array<std::uint32_t, 3>;

inline const detail::MeshState& state_of(const Mesh& mesh) {
    return *detail::Access::state(mesh);
}

inline std::vector<Triangle> triangles_of(const detail::MeshState& state, const detail::MeshletRange& meshlet) {
    std::vector<Triangle> triangles(meshlet.triangle_count);
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        const std::uint32_t packed = state.meshlet_triangles.at(meshlet.first_triangle + index);
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            triangles[index][corner] =
                state.meshlet_vertices.at(meshlet.first_vertex + ((packed >> (8 * corner)) & 0xFFU));
        }
    }
    return triangles;
}

inline std::vector<Triangle> triangles_of(const detail::MeshState& state, std::size_t level = 0) {
    std::vector<Triangle> triangles;
    const detail::LevelRange range = state.levels.empty() ? detail::LevelRange{} : state.levels.at(level);
    for (const detail::MeshletRange& meshlet :
         std::span(state.meshlets).subspan(range.first_meshlet, range.meshlet_count)) {
        const std::vector<Triangle> more = triangles_of(state, meshlet);
        triangles.insert(triangles.end(), more.begin(), more.end());
    }
    return triangles;
}

/// The triangle's normal, as long as its area.
inline glm::dvec3 area_vector(const detail::MeshState& state, const Triangle& triangle) {
    const auto corner = [&](std::size_t index) { return glm::dvec3(state.positions.at(triangle[index])); };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0;
}

} // namespace gloam::test
