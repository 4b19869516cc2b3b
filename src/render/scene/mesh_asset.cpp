#include "render/scene/mesh_asset.h"

#include "core/access.h"
#include "gpu/transfer.h"
#include "render/common/visibility.h"
#include "scene/mesh_state.h"
#include "scene/subdivision.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace gloam::render {
namespace {

static_assert(sizeof(Level) == sizeof(detail::LevelRange));
static_assert(sizeof(Surfel) == sizeof(detail::Surfel));
static_assert(sizeof(Meshlet) == sizeof(detail::MeshletRange));
static_assert(detail::max_meshlet_triangles == 1U << triangle_bits);
static_assert(detail::max_meshlet_vertices <= 1U << triangle_bits);

/// As common/math.glsl does.
uint pack_direction(vec3 direction) {
    vec2 unfolded = vec2(direction) / glm::dot(glm::abs(direction), vec3(1));
    if (direction.z < 0) {
        const vec2 signs(unfolded.x < 0 ? -1 : 1, unfolded.y < 0 ? -1 : 1);
        unfolded = (1.0F - glm::abs(vec2(unfolded.y, unfolded.x))) * signs;
    }
    return glm::packSnorm2x16(unfolded);
}

std::vector<VertexAttributes> pack_attributes(const detail::MeshState& mesh) {
    std::vector<VertexAttributes> attributes(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < mesh.normals.size(); ++vertex) {
        attributes[vertex].normal = pack_direction(mesh.normals[vertex]);
    }
    for (std::size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
        const vec4& tangent = mesh.tangents[vertex];
        attributes[vertex].tangent = (pack_direction(tangent) & ~1U) | (tangent.w < 0 ? 1U : 0U);
    }
    for (std::size_t vertex = 0; vertex < mesh.uv0.size(); ++vertex) {
        attributes[vertex].uv = mesh.uv0[vertex];
    }
    return attributes;
}

std::vector<uvec2> pack_colors(const detail::MeshState& mesh) {
    std::vector<uvec2> colors(mesh.colors.size());
    std::ranges::transform(mesh.colors, colors.begin(), [](const vec4& color) {
        return uvec2(glm::packUnorm2x16({color.r, color.g}), glm::packUnorm2x16({color.b, color.a}));
    });
    return colors;
}

std::vector<Influence> pack_influences(const detail::MeshState& mesh) {
    std::vector<Influence> influences;
    for (const JointWeights& set : mesh.joint_weights) {
        for (std::size_t vertex = 0; vertex < set.joints.size(); ++vertex) {
            const uvec4 joints(set.joints[vertex]);
            influences.push_back({set.weights[vertex], {joints.x | (joints.y << 16U), joints.z | (joints.w << 16U)}});
        }
    }
    return influences;
}

vec4 bounding_sphere(const detail::MeshState& mesh) {
    const vec3 center = mesh.bounds.empty() ? glm::dvec3(0) : mesh.bounds.center();
    float radius = 0;
    for (const vec3& position : mesh.positions) {
        radius = std::max(radius, glm::distance(position, center));
    }
    return {center, radius};
}

template <class... Arrays>
std::size_t packed_size(const Arrays&... arrays) {
    return (gpu::round_up(std::span(arrays).size_bytes(), 16) + ...);
}

} // namespace

MeshAsset::MeshAsset(gpu::Device& device, Mesh source, std::optional<float> edge_length)
    : source_(std::move(source)), mesh_(edge_length ? detail::subdivided(source_, *edge_length) : source_) {
    const detail::MeshState& state = *detail::Access::state(mesh_);
    constexpr std::size_t max_meshlets = std::size_t{1} << (32 - candidate_view_bits);
    if (state.meshlets.size() + state.stamp.runs.size() >= max_meshlets) {
        throw Error(
            fmt::format("a mesh of {} triangles is too large to draw; split it into parts of at most 100 million",
                        mesh_.triangle_count()));
    }
    const std::vector<VertexAttributes> attributes = pack_attributes(state);
    const std::vector<uvec2> colors = pack_colors(state);
    const std::vector<Influence> influences = pack_influences(state);
    std::size_t bytes =
        sizeof(MeshRecord) + packed_size(state.levels, state.meshlets, state.meshlet_vertices, state.meshlet_triangles,
                                         state.positions, attributes, state.uv1, colors, influences, state.stamp.levels,
                                         state.stamp.runs, state.stamp.surfels);
    for (const MorphTarget& target : state.morph_targets) {
        bytes += packed_size(target.positions, target.normals, target.tangents);
    }
    buffer_ = std::make_unique<gpu::Buffer>(device, "mesh", bytes);

    std::size_t offset = sizeof(MeshRecord);
    const auto append = [&](const auto& array) {
        device.transfer().upload(*buffer_, offset, std::as_bytes(std::span(array)));
        const std::uint64_t address = buffer_->address<std::byte>(offset).value;
        offset += packed_size(array);
        return array.empty() ? 0 : address;
    };
    const auto append_both = [&](const auto& array, const auto& sequel) {
        const std::uint64_t address = append(array);
        append(sequel);
        return address;
    };
    contents_ = {.sphere = bounding_sphere(state),
                 .levels = {append_both(state.levels, state.stamp.levels)},
                 .meshlets = {append_both(state.meshlets, state.stamp.runs)},
                 .meshlet_vertices = {append(state.meshlet_vertices)},
                 .meshlet_triangles = {append(state.meshlet_triangles)},
                 .positions = {append(state.positions)},
                 .attributes = {append(attributes)},
                 .second_uvs = {append(state.uv1)},
                 .colors = {append(colors)},
                 .level_count = gpu::count_of(state.levels),
                 .meshlet_count = gpu::count_of(state.meshlets),
                 .full_meshlet_count = state.levels.empty() ? 0 : state.levels[0].meshlet_count,
                 .flags =
                     (state.normals.empty() ? 0 : mesh_has_normals) | (state.tangents.empty() ? 0 : mesh_has_tangents),
                 .joint_stretch = 1,
                 .stamp_level_count = gpu::count_of(state.stamp.levels),
                 .surfels = {append(state.stamp.surfels)}};
    influences_ = {append(influences)};
    for (const MorphTarget& target : state.morph_targets) {
        morphs_.push_back({{append(target.positions)}, {append(target.normals)}, {append(target.tangents)}});
    }
    device.transfer().upload(*buffer_, 0, std::as_bytes(std::span(&contents_, 1)));
    device.transfer().limit_staging();
}

std::size_t MeshAsset::meshlet_count() const {
    return generated_ ? generated_->meshlets : detail::Access::state(mesh_)->meshlets.size();
}

std::size_t MeshAsset::vertex_count() const {
    return detail::Access::state(mesh_)->positions.size();
}

std::size_t MeshAsset::influence_sets() const {
    return detail::Access::state(mesh_)->joint_weights.size();
}

bool MeshAsset::is_closed() const {
    return !generated_ && detail::Access::state(mesh_)->closed;
}

} // namespace gloam::render
