#pragma once

// Operations on all the vertex arrays of a mesh at once.

#include <gloam/mesh.h>

#include <cstdint>
#include <string>
#include <vector>

namespace gloam::detail {

/// Calls `visit(name, array)` for each vertex array, the empty ones too.
template <class Data, class Visit>
void for_each_attribute(Data& mesh, const Visit& visit) {
    visit("positions", mesh.positions);
    visit("normals", mesh.normals);
    visit("tangents", mesh.tangents);
    visit("uv0", mesh.uv0);
    visit("uv1", mesh.uv1);
    visit("colors", mesh.colors);
    for (std::size_t index = 0; index < mesh.joint_weights.size(); ++index) {
        const std::string set = "joint_weights[" + std::to_string(index) + "].";
        visit(set + "joints", mesh.joint_weights[index].joints);
        visit(set + "weights", mesh.joint_weights[index].weights);
    }
    for (std::size_t index = 0; index < mesh.morph_targets.size(); ++index) {
        const std::string target = "morph_targets[" + std::to_string(index) + "].";
        visit(target + "positions", mesh.morph_targets[index].positions);
        visit(target + "normals", mesh.morph_targets[index].normals);
        visit(target + "tangents", mesh.morph_targets[index].tangents);
    }
}

/// Merges vertices that are equal in every array, and drops those that no triangle uses.
void weld_vertices(MeshData& mesh);

/// Moves each vertex to the place that `remap` gives it, or drops it if that is ~0. Leaves the indices alone.
void remap_vertices(MeshData& mesh, const std::vector<std::uint32_t>& remap, std::size_t new_count);

/// Appends a copy of each of these vertices.
void duplicate_vertices(MeshData& mesh, const std::vector<std::uint32_t>& vertices);

/// Appends the vertices of a mesh that has the same kinds of array. Leaves the indices alone.
void append_vertices(MeshData& mesh, const MeshData& more);

/// Whether it has joints or morph targets.
inline bool deforms(const MeshData& mesh) {
    return !mesh.joint_weights.empty() || !mesh.morph_targets.empty();
}

/// The normal of the triangle that starts at `indices[first_corner]`, as long as twice its area.
glm::dvec3 area_normal(const MeshData& mesh, std::size_t first_corner);

} // namespace gloam::detail
