#pragma once

#include "scene/mesh_state.h"

#include <cstdint>
#include <span>

namespace gloam::physics {

/// Calls `visit(a, b, c)` with the corners of each triangle of the full mesh, at rest.
template <class Visit>
void for_each_triangle(const detail::MeshState& mesh, const Visit& visit) {
    if (mesh.levels.empty()) {
        return;
    }
    const detail::LevelRange& full = mesh.levels.front();
    for (const detail::MeshletRange& meshlet :
         std::span(mesh.meshlets).subspan(full.first_meshlet, full.meshlet_count)) {
        for (const std::uint32_t corners :
             std::span(mesh.meshlet_triangles).subspan(meshlet.first_triangle, meshlet.triangle_count)) {
            const auto corner = [&](unsigned shift) {
                return mesh.positions[mesh.meshlet_vertices[meshlet.first_vertex + ((corners >> shift) & 0xffU)]];
            };
            visit(corner(0), corner(8), corner(16));
        }
    }
}

} // namespace gloam::physics
