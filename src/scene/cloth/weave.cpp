#include "scene/cloth/weave.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace gloam::detail {
namespace {

using std::uint32_t;
using Triangle = std::array<uint32_t, 3>;

constexpr uint32_t unset = ~0U;

/// Of the full mesh, in the order of its meshlets, which keeps neighbours together.
std::vector<Triangle> triangles_of(const MeshState& mesh) {
    std::vector<Triangle> triangles;
    for (const MeshletRange& meshlet : std::span(mesh.meshlets).first(mesh.levels.front().meshlet_count)) {
        const auto vertices = std::span(mesh.meshlet_vertices).subspan(meshlet.first_vertex);
        for (const uint32_t corners :
             std::span(mesh.meshlet_triangles).subspan(meshlet.first_triangle, meshlet.triangle_count)) {
            triangles.push_back(
                {vertices[corners & 0xFFU], vertices[(corners >> 8U) & 0xFFU], vertices[(corners >> 16U) & 0xFFU]});
        }
    }
    return triangles;
}

/// For each vertex, one that stands for all at its place. The two sides of a seam may differ by rounding.
std::vector<uint32_t> find_twins(const MeshState& mesh) {
    const double tolerance = 1e-5 * glm::length(mesh.bounds.size());
    const glm::dvec3 oblique = glm::normalize(glm::dvec3(0.5497, 0.6710, 0.8192));
    std::vector<std::pair<double, uint32_t>> by_depth;
    by_depth.reserve(mesh.positions.size());
    for (uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        by_depth.emplace_back(glm::dot(oblique, glm::dvec3(mesh.positions[vertex])), vertex);
    }
    std::ranges::sort(by_depth);

    std::vector<uint32_t> twins(by_depth.size());
    for (std::size_t index = 0; index < by_depth.size(); ++index) {
        const auto [depth, vertex] = by_depth[index];
        twins[vertex] = vertex;
        for (std::size_t end = index; end > 0 && depth - by_depth[end - 1].first <= tolerance; --end) {
            const uint32_t other = by_depth[end - 1].second;
            if (glm::distance(mesh.positions[vertex], mesh.positions[other]) <= tolerance) {
                twins[vertex] = twins[other];
                break;
            }
        }
    }
    return twins;
}

/// A triangle that is there twice counts once, and each fan is wound like its first, whatever the mesh's winding.
MassLists<glm::uvec2> make_fans(std::vector<Triangle> triangles, std::span<const glm::vec3> places) {
    std::ranges::for_each(triangles, std::ranges::sort);
    std::erase_if(triangles, [](const Triangle& it) { return it[0] == it[1] || it[1] == it[2]; });
    std::ranges::sort(triangles);
    triangles.erase(std::ranges::unique(triangles).begin(), triangles.end());

    MassLists<glm::uvec2> fans{std::vector<uint32_t>(places.size() + 1), std::vector<glm::uvec2>(3 * triangles.size())};
    for (const Triangle& triangle : triangles) {
        std::ranges::for_each(triangle, [&fans](uint32_t mass) { ++fans.firsts[mass + 1]; });
    }
    std::partial_sum(fans.firsts.begin(), fans.firsts.end(), fans.firsts.begin());

    std::vector<uint32_t> ends = fans.firsts;
    std::vector<glm::vec3> normals(places.size(), glm::vec3(0));
    for (const Triangle& triangle : triangles) {
        const glm::vec3 normal =
            glm::cross(places[triangle[1]] - places[triangle[0]], places[triangle[2]] - places[triangle[0]]);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const uint32_t mass = triangle[corner];
            const glm::uvec2 others(triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]);
            const bool agrees = glm::dot(normal, normals[mass]) >= 0;
            normals[mass] += agrees ? normal : -normal;
            fans.items[ends[mass]++] = agrees ? others : glm::uvec2(others.y, others.x);
        }
    }
    return fans;
}

} // namespace

Weave weld_masses(const MeshState& mesh, const glm::mat3& axes) {
    const std::vector<uint32_t> twins = find_twins(mesh);
    std::vector<Triangle> triangles = triangles_of(mesh);
    std::vector<uint32_t> mass_of_twin(twins.size(), unset);
    Weave weave{.mass_of_vertex = std::vector<uint32_t>(twins.size())};
    for (Triangle& triangle : triangles) {
        for (uint32_t& corner : triangle) {
            uint32_t& mass = mass_of_twin[twins[corner]];
            if (mass == unset) {
                mass = static_cast<uint32_t>(weave.places.size());
                weave.vertex_of_mass.push_back(corner);
                weave.places.push_back(axes * mesh.positions[corner]);
            }
            weave.mass_of_vertex[corner] = mass;
            corner = mass;
        }
    }
    if (weave.places.size() > max_cloth_masses) {
        throw Error(fmt::format("its mesh has {} distinct vertices, and cloth may have at most {}", weave.places.size(),
                                max_cloth_masses));
    }
    weave.fans = make_fans(std::move(triangles), weave.places);
    return weave;
}

} // namespace gloam::detail
