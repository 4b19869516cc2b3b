// Normal maps are baked against the tangents of Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008),
// so generated ones follow that method: each triangle's direction of increasing u is projected into the plane of
// a corner's normal and weighted by the corner's angle, and mirrored triangles are never averaged with the others.

#include "scene/tangent_space.h"

#include "scene/vertices.h"

#include <glm/geometric.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace gloam::detail {
namespace {

/// Doubles hold the square of any float, so no scale overflows or vanishes.
glm::dvec3 unit_or(const glm::dvec3& vector, const glm::dvec3& fallback) {
    const double length = glm::length(vector);
    return length > 0 ? vector * (1 / length) : fallback;
}

/// The direction of `vector` in the plane across `normal`, or zero if it has none.
glm::dvec3 in_plane(const glm::dvec3& vector, const glm::dvec3& normal) {
    const glm::dvec3 projected = vector - (normal * glm::dot(normal, vector));
    const double squared_length = glm::dot(projected, projected);
    return squared_length > 1e-12 * glm::dot(vector, vector) ? projected * (1 / std::sqrt(squared_length))
                                                             : glm::dvec3(0);
}

glm::vec3 tangent_toward(const glm::dvec3& direction, const glm::dvec3& normal) {
    const glm::dvec3 tangent = in_plane(direction, normal);
    if (tangent != glm::dvec3(0)) {
        return tangent;
    }
    return in_plane(std::abs(normal.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, -1), normal);
}

/// How a triangle lies in the texture.
enum class Winding : std::uint8_t { none, upright, mirrored };

struct Mapping {
    glm::dvec3 u_direction;
    Winding winding;
};

Mapping triangle_mapping(const MeshData& mesh, std::size_t first_corner) {
    const std::uint32_t a = mesh.indices[first_corner];
    const std::uint32_t b = mesh.indices[first_corner + 1];
    const std::uint32_t c = mesh.indices[first_corner + 2];
    const glm::dvec3 edge_b = glm::dvec3(mesh.positions[b]) - glm::dvec3(mesh.positions[a]);
    const glm::dvec3 edge_c = glm::dvec3(mesh.positions[c]) - glm::dvec3(mesh.positions[a]);
    const glm::dvec2 uv_b = glm::dvec2(mesh.uv0[b]) - glm::dvec2(mesh.uv0[a]);
    const glm::dvec2 uv_c = glm::dvec2(mesh.uv0[c]) - glm::dvec2(mesh.uv0[a]);
    const double area = (uv_b.x * uv_c.y) - (uv_b.y * uv_c.x);
    const glm::dvec3 direction = (edge_b * uv_c.y) - (edge_c * uv_b.y);
    if (area == 0) {
        return {.u_direction = {}, .winding = Winding::none};
    }
    // v runs down the image, so an upright triangle has a negative area there.
    return area < 0 ? Mapping{.u_direction = -direction, .winding = Winding::upright}
                    : Mapping{.u_direction = direction, .winding = Winding::mirrored};
}

/// The angle at one corner of a triangle, as seen along that corner's normal.
double corner_angle(const MeshData& mesh, std::size_t first_corner, std::size_t corner) {
    const auto position = [&](std::size_t step) {
        return glm::dvec3(mesh.positions[mesh.indices[first_corner + ((corner + step) % 3)]]);
    };
    const glm::dvec3 normal = mesh.normals[mesh.indices[first_corner + corner]];
    const double cosine =
        glm::dot(in_plane(position(1) - position(0), normal), in_plane(position(2) - position(0), normal));
    return std::acos(std::clamp(cosine, -1.0, 1.0));
}

/// Numbers the vertices so that those of equal position, normal and UV share a number.
std::vector<std::uint32_t> smoothing_groups(const MeshData& mesh) {
    const std::array streams{
        meshopt_Stream{.data = mesh.positions.data(), .size = sizeof(glm::vec3), .stride = sizeof(glm::vec3)},
        meshopt_Stream{.data = mesh.normals.data(), .size = sizeof(glm::vec3), .stride = sizeof(glm::vec3)},
        meshopt_Stream{.data = mesh.uv0.data(), .size = sizeof(glm::vec2), .stride = sizeof(glm::vec2)}};
    std::vector<std::uint32_t> groups(mesh.positions.size());
    meshopt_generateVertexRemapMulti(groups.data(), nullptr, groups.size(), groups.size(), streams.data(),
                                     streams.size());
    return groups;
}

} // namespace

void repair_normals(MeshData& mesh) {
    std::vector<glm::dvec3> from_faces;
    if (std::ranges::find(mesh.normals, glm::vec3(0)) != mesh.normals.end()) {
        from_faces.resize(mesh.normals.size());
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            from_faces[mesh.indices[corner]] += area_normal(mesh, corner - (corner % 3));
        }
    }
    for (std::size_t vertex = 0; vertex < mesh.normals.size(); ++vertex) {
        glm::vec3& normal = mesh.normals[vertex];
        normal = unit_or(normal == glm::vec3(0) ? from_faces[vertex] : glm::dvec3(normal), {0, 1, 0});
    }
}

void repair_tangents(MeshData& mesh) {
    for (std::size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
        glm::vec4& tangent = mesh.tangents[vertex];
        tangent = {tangent_toward(glm::vec3(tangent), mesh.normals[vertex]), tangent.w < 0 ? -1 : 1};
    }
}

void generate_tangents(MeshData& mesh) {
    constexpr std::uint32_t no_twin = std::numeric_limits<std::uint32_t>::max();
    const std::size_t vertex_count = mesh.positions.size();
    std::vector<std::uint32_t> groups = smoothing_groups(mesh);
    // A vertex takes the winding of its first triangle; triangles of the other winding move to its twin.
    std::vector<Winding> windings(vertex_count, Winding::none);
    std::vector<std::uint32_t> twins(vertex_count, no_twin);
    std::vector<std::uint32_t> twinned;
    std::vector<std::uint32_t> split_indices = mesh.indices;
    std::vector<glm::vec3> upright_sums(vertex_count);
    std::vector<glm::vec3> mirrored_sums(vertex_count);
    const auto sum_at = [&](std::size_t vertex) -> glm::vec3& {
        return (windings[vertex] == Winding::mirrored ? mirrored_sums : upright_sums)[groups[vertex]];
    };

    for (std::size_t first_corner = 0; first_corner < mesh.indices.size(); first_corner += 3) {
        const Mapping mapping = triangle_mapping(mesh, first_corner);
        for (std::size_t corner = 0; corner < 3 && mapping.winding != Winding::none; ++corner) {
            std::uint32_t& vertex = split_indices[first_corner + corner];
            const glm::vec3 normal = mesh.normals[vertex];
            if (windings[vertex] == Winding::none) {
                windings[vertex] = mapping.winding;
            } else if (windings[vertex] != mapping.winding) {
                if (twins[vertex] == no_twin) {
                    twins[vertex] = static_cast<std::uint32_t>(vertex_count + twinned.size());
                    twinned.push_back(vertex);
                    windings.push_back(mapping.winding);
                    groups.push_back(groups[vertex]);
                }
                vertex = twins[vertex];
            }
            sum_at(vertex) += in_plane(mapping.u_direction, normal) * corner_angle(mesh, first_corner, corner);
        }
    }
    duplicate_vertices(mesh, twinned);
    mesh.indices = std::move(split_indices);

    mesh.tangents.resize(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
        mesh.tangents[vertex] = {tangent_toward(sum_at(vertex), mesh.normals[vertex]),
                                 windings[vertex] == Winding::mirrored ? -1 : 1};
    }
}

} // namespace gloam::detail
