#pragma once

// Points and lines as triangles, so that they are culled, lit and shadowed like all else.

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gloam::io::gltf {

/// An octahedron for a point, and a capped prism for a line, have the same counts.
inline constexpr std::size_t solid_vertex_count = 6;
inline constexpr std::size_t solid_triangle_count = 8;

struct Solids {
    std::vector<std::uint32_t> sources{}; ///< For each vertex, the point that it takes its other attributes from.
    std::vector<glm::vec3> positions{};
    std::vector<std::uint32_t> indices{};
};

/// `mesh_size` is the diagonal of the whole mesh's box, or 0 if that is not known.
Solids thicken_points(const std::vector<glm::vec3>& points, double mesh_size);
/// Each two of `ends` are a line.
Solids thicken_lines(const std::vector<glm::vec3>& ends, double mesh_size);

} // namespace gloam::io::gltf
