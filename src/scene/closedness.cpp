#include "scene/closedness.h"

#include "scene/vertices.h"

#include <glm/geometric.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace gloam::detail {
namespace {

/// Disjoint sets of triangles, each named by its lowest member.
class Parts {
public:
    explicit Parts(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    std::uint32_t find(std::uint32_t triangle) {
        while (parents_[triangle] != triangle) {
            parents_[triangle] = parents_[parents_[triangle]];
            triangle = parents_[triangle];
        }
        return triangle;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parents_;
};

struct Edge {
    std::uint32_t higher_vertex;
    std::uint32_t triangle;
    int direction; ///< 1 from the lower vertex to the higher, -1 back.
};

/// The edges of the welded mesh, sorted by their lower vertex.
class EdgeTable {
public:
    explicit EdgeTable(const MeshData& mesh) : starts_(mesh.positions.size() + 1) {
        std::vector<std::uint32_t> welded(mesh.positions.size());
        meshopt_generatePositionRemap(welded.data(), &mesh.positions[0].x, welded.size(), sizeof(glm::vec3));
        const auto for_each_edge = [&](const auto& visit) {
            for (std::uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
                const std::uint32_t from = welded[mesh.indices[corner]];
                const std::uint32_t to = welded[mesh.indices[corner % 3 == 2 ? corner - 2 : corner + 1]];
                if (from != to) {
                    visit(std::min(from, to), Edge{.higher_vertex = std::max(from, to),
                                                   .triangle = corner / 3,
                                                   .direction = from < to ? 1 : -1});
                }
            }
        };
        for_each_edge([&](std::uint32_t lower, const Edge&) { ++starts_[lower]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        edges_.resize(starts_.back());
        for_each_edge([&](std::uint32_t lower, const Edge& edge) { edges_[--starts_[lower]] = edge; });
    }

    [[nodiscard]] std::span<const Edge> at(std::size_t lower_vertex) const {
        return std::span(edges_).subspan(starts_[lower_vertex], starts_[lower_vertex + 1] - starts_[lower_vertex]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Edge> edges_;
};

/// Joins the triangles that share an edge. False if some edge has no partner.
bool pair_edges(const MeshData& mesh, Parts& parts) {
    const EdgeTable table(mesh);
    std::vector<int> balances(mesh.positions.size());
    std::vector<std::uint32_t> last_triangles(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        for (const Edge& edge : table.at(vertex)) {
            balances[edge.higher_vertex] += edge.direction;
            last_triangles[edge.higher_vertex] = edge.triangle;
        }
        for (const Edge& edge : table.at(vertex)) {
            if (balances[edge.higher_vertex] != 0) {
                return false;
            }
            parts.join(edge.triangle, last_triangles[edge.higher_vertex]);
        }
    }
    return true;
}

struct Solid {
    double volume = 0;
    double area = 0;

    /// The margin keeps rounding from passing a two-faced sheet as a solid. One with no area is never drawn.
    [[nodiscard]] bool faces_outward() const { return area == 0 || volume > 1e-7 * area * std::sqrt(area); }
};

} // namespace

bool is_closed(const MeshData& mesh) {
    const std::size_t triangle_count = mesh.indices.size() / 3;
    Parts parts(triangle_count);
    if (!pair_edges(mesh, parts)) {
        return false;
    }
    const auto first_position = [&](std::size_t triangle) {
        return glm::dvec3(mesh.positions[mesh.indices[3 * triangle]]);
    };
    std::vector<Solid> solids(triangle_count);
    for (std::uint32_t triangle = 0; triangle < triangle_count; ++triangle) {
        const std::uint32_t part = parts.find(triangle);
        const glm::dvec3 normal = area_normal(mesh, 3 * std::size_t{triangle});
        // Measuring from a point of the part keeps the precision of one far from the origin.
        solids[part].volume += glm::dot(first_position(triangle) - first_position(part), normal) / 6;
        solids[part].area += glm::length(normal) / 2;
    }
    return std::ranges::all_of(solids, &Solid::faces_outward);
}

} // namespace gloam::detail
