#pragma once

// Operations on all the vertex arrays of a mesh at once.

#include <gloam/mesh.h>

#include <cstdint>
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
}

/// Merges vertices that are equal in every array, and drops those that no triangle uses.
void weld_vertices(MeshData& mesh);

/// Moves each vertex to the place that `remap` gives it, or drops it if that is ~0. Leaves the indices alone.
void remap_vertices(MeshData& mesh, const std::vector<std::uint32_t>& remap, std::size_t new_count);

/// Appends a copy of a vertex and returns its index.
std::uint32_t duplicate_vertex(MeshData& mesh, std::uint32_t vertex);

/// The normal of the triangle that starts at `indices[first_corner]`, as long as twice its area.
glm::dvec3 area_normal(const MeshData& mesh, std::size_t first_corner);

} // namespace gloam::detail
