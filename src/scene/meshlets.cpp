#include "scene/meshlets.h"

#include <glm/geometric.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace gloam::detail {
namespace {

/// Trades compact spheres (0) against narrow cones (1).
constexpr float cone_weight = 0.25F;
/// At each step the builder scans all triangles around a meshlet's vertices, which is quadratic in a large fan.
constexpr std::uint32_t max_triangles_at_vertex = 32;
/// Its search for the nearest triangle is quadratic where many coincide, so a large mesh goes in block by block.
constexpr std::size_t block_corners = std::size_t{3} << 16U;

/// A copy of the triangles in the form that suits the builder.
struct Proxy {
    explicit Proxy(const MeshData& mesh) : positions(mesh.positions), indices(mesh.indices) {
        normalise_scale();
        if (indices.size() > block_corners) {
            meshopt_spatialSortTriangles(indices.data(), mesh.indices.data(), indices.size(), &positions[0].x,
                                         positions.size(), sizeof(glm::vec3));
        }
        split_fans();
    }

    /// The builder squares areas in floats, so it needs coordinates near 1. A power of two scales them exactly.
    void normalise_scale() {
        float largest = 0;
        for (const glm::vec3& position : positions) {
            largest = std::max({largest, std::abs(position.x), std::abs(position.y), std::abs(position.z)});
        }
        scale = largest > 0 ? std::ldexp(1.0, -std::ilogb(largest)) : 1;
        for (glm::vec3& position : positions) {
            position = glm::dvec3(position) * scale;
        }
    }

    void split_fans() {
        originals.resize(positions.size());
        std::iota(originals.begin(), originals.end(), 0U);
        std::vector<std::uint32_t> stand_ins = originals;
        std::vector<std::uint32_t> uses(positions.size());
        for (std::uint32_t& vertex : indices) {
            if (++uses[vertex] > max_triangles_at_vertex) {
                uses[vertex] = 1;
                stand_ins[vertex] = static_cast<std::uint32_t>(positions.size());
                positions.push_back(positions[vertex]);
                originals.push_back(vertex);
            }
            vertex = stand_ins[vertex];
        }
    }

    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> originals; ///< The mesh's vertex for each of `positions`.
    double scale = 1;
};

void add_meshlet(const MeshData& mesh, const Proxy& proxy, std::span<const std::uint32_t> vertices,
                 std::span<const std::uint8_t> corners, MeshState& state) {
    const meshopt_Bounds bounds =
        meshopt_computeMeshletBounds(vertices.data(), corners.data(), corners.size() / 3, &proxy.positions[0].x,
                                     proxy.positions.size(), sizeof(glm::vec3));
    MeshletRange meshlet{.center = glm::dvec3(bounds.center[0], bounds.center[1], bounds.center[2]) / proxy.scale,
                         .radius = 0,
                         .cone_axis = {bounds.cone_axis[0], bounds.cone_axis[1], bounds.cone_axis[2]},
                         .cone_cutoff = bounds.cone_cutoff,
                         .first_vertex = static_cast<std::uint32_t>(state.meshlet_vertices.size()),
                         .first_triangle = static_cast<std::uint32_t>(state.meshlet_triangles.size()),
                         .vertex_count = static_cast<std::uint32_t>(vertices.size()),
                         .triangle_count = static_cast<std::uint32_t>(corners.size() / 3)};

    // The radius is measured again, and rounded up, so that no vertex lies outside the sphere.
    double radius = 0;
    for (const std::uint32_t vertex : vertices) {
        const std::uint32_t original = proxy.originals[vertex];
        state.meshlet_vertices.push_back(original);
        radius = std::max(radius, glm::distance(glm::dvec3(mesh.positions[original]), glm::dvec3(meshlet.center)));
    }
    meshlet.radius = static_cast<float>(radius * (1 + 1e-6));
    state.meshlets.push_back(meshlet);

    for (std::size_t corner = 0; corner < corners.size(); corner += 3) {
        state.meshlet_triangles.push_back(std::uint32_t{corners[corner]} | (std::uint32_t{corners[corner + 1]} << 8U) |
                                          (std::uint32_t{corners[corner + 2]} << 16U));
    }
}

void add_block(const MeshData& mesh, const Proxy& proxy, std::span<const std::uint32_t> indices, MeshState& state) {
    std::vector<meshopt_Meshlet> meshlets(
        meshopt_buildMeshletsBound(indices.size(), max_meshlet_vertices, max_meshlet_triangles));
    std::vector<std::uint32_t> vertices(indices.size());
    std::vector<std::uint8_t> corners(indices.size());
    meshlets.resize(meshopt_buildMeshlets(meshlets.data(), vertices.data(), corners.data(), indices.data(),
                                          indices.size(), &proxy.positions[0].x, proxy.positions.size(),
                                          sizeof(glm::vec3), max_meshlet_vertices, max_meshlet_triangles, cone_weight));
    for (const meshopt_Meshlet& meshlet : meshlets) {
        add_meshlet(mesh, proxy, std::span(vertices).subspan(meshlet.vertex_offset, meshlet.vertex_count),
                    std::span(corners).subspan(meshlet.triangle_offset, 3 * std::size_t{meshlet.triangle_count}),
                    state);
    }
}

} // namespace

LevelRange& add_meshlets_as_level(const MeshData& mesh, MeshState& state) {
    const auto first_meshlet = static_cast<std::uint32_t>(state.meshlets.size());
    const Proxy proxy(mesh);
    const std::span indices(proxy.indices);
    state.meshlet_triangles.reserve(state.meshlet_triangles.size() + (indices.size() / 3));
    for (std::size_t first = 0; first < indices.size(); first += block_corners) {
        add_block(mesh, proxy, indices.subspan(first, std::min(block_corners, indices.size() - first)), state);
    }
    return state.levels.emplace_back(
        LevelRange{.first_meshlet = first_meshlet,
                   .meshlet_count = static_cast<std::uint32_t>(state.meshlets.size()) - first_meshlet,
                   .error = 0,
                   .distance = 0});
}

} // namespace gloam::detail
