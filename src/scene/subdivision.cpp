#include "scene/subdivision.h"

#include "core/access.h"
#include "scene/mesh_state.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>
#include <utility>

namespace gloam::detail {
namespace {

/// A round may multiply the triangles by four.
constexpr std::size_t most_triangles_to_split = std::size_t{1} << 20U;

using Triangle = std::array<std::uint32_t, 3>;

/// Whether an edge is split depends on its ends alone, so the triangles on both sides agree, across seams too.
class Round {
public:
    Round(MeshData& mesh, float edge_length) : mesh_(&mesh), edge_length_(edge_length), given_(mesh.positions.size()) {}

    /// Splits the longest of the edges that it had when the round began, and then the rest.
    void add(Triangle corners) {
        const auto length = [&](std::size_t edge) {
            const std::uint32_t from = corners.at(edge);
            const std::uint32_t to = corners.at((edge + 1) % 3);
            return std::max(from, to) < given_ ? glm::distance(mesh_->positions[from], mesh_->positions[to]) : 0;
        };
        const std::size_t longest = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, length);
        if (length(longest) <= edge_length_) {
            mesh_->indices.insert(mesh_->indices.end(), corners.begin(), corners.end());
            return;
        }
        std::ranges::rotate(corners, corners.begin() + longest);
        const std::uint32_t middle = middle_of(corners[0], corners[1]);
        add({corners[0], middle, corners[2]});
        add({middle, corners[1], corners[2]});
    }

private:
    std::uint32_t middle_of(std::uint32_t a, std::uint32_t b) {
        const auto [middle, is_new] = middles_.try_emplace((std::uint64_t{std::min(a, b)} << 32U) | std::max(a, b),
                                                           static_cast<std::uint32_t>(mesh_->positions.size()));
        const auto append_mean = [=](auto&... arrays) {
            ((arrays.empty() ? void() : arrays.push_back((arrays[a] + arrays[b]) / 2.0F)), ...);
        };
        if (is_new) {
            append_mean(mesh_->positions, mesh_->normals, mesh_->tangents, mesh_->uv0, mesh_->uv1, mesh_->colors);
        }
        return middle->second;
    }

    MeshData* mesh_;
    float edge_length_;
    std::size_t given_;
    std::unordered_map<std::uint64_t, std::uint32_t> middles_;
};

} // namespace

MeshData unpack(const MeshState& state) {
    MeshData mesh{state.positions, {}, state.normals, state.tangents, state.uv0, state.uv1, state.colors};
    for (const MeshletRange& meshlet : std::span(state.meshlets).first(state.levels.front().meshlet_count)) {
        for (const std::uint32_t corners :
             std::span(state.meshlet_triangles).subspan(meshlet.first_triangle, meshlet.triangle_count)) {
            for (const std::uint32_t shift : {0U, 8U, 16U}) {
                mesh.indices.push_back(state.meshlet_vertices[meshlet.first_vertex + ((corners >> shift) & 0xFFU)]);
            }
        }
    }
    return mesh;
}

Mesh subdivided(const Mesh& mesh, float edge_length) {
    const MeshState& state = *Access::state(mesh);
    if (state.meshlets.empty() || !state.joint_weights.empty() || !state.morph_targets.empty()) {
        return mesh;
    }
    MeshData data = unpack(state);
    for (std::size_t before = 0; data.indices.size() > before && data.indices.size() / 3 <= most_triangles_to_split;) {
        const std::vector<std::uint32_t> indices = std::exchange(data.indices, {});
        Round round(data, edge_length);
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            round.add({indices[first], indices[first + 1], indices[first + 2]});
        }
        before = indices.size();
    }
    // Simpler levels would only take the new vertices away again.
    return {std::move(data), {}};
}

} // namespace gloam::detail
