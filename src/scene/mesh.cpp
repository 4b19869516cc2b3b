#include <gloam/mesh.h>

#include "scene/closedness.h"
#include "scene/deformation.h"
#include "scene/levels.h"
#include "scene/mesh_state.h"
#include "scene/meshlets.h"
#include "scene/stamp.h"
#include "scene/tangent_space.h"
#include "scene/vertices.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <cmath>
#include <concepts>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace gloam {
namespace {

/// Keeps every index in 32 bits, however many vertices are split.
constexpr std::size_t max_elements = std::size_t{1} << 30U;
/// In metres. Keeps the square of any distance within a float.
constexpr float max_coordinate = 1e15F;

template <class Value>
void check_range(std::string_view name, const std::vector<Value>& values) {
    const Value limit(name.ends_with("positions") ? max_coordinate : std::numeric_limits<float>::max());
    for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
        if (!glm::all(glm::lessThanEqual(glm::abs(values[vertex]), limit))) {
            const bool finite = !glm::any(glm::isnan(values[vertex])) && !glm::any(glm::isinf(values[vertex]));
            throw Error(finite ? fmt::format("{}[{}]: is beyond the limit of {:g} m", name, vertex, limit.x)
                               : fmt::format("{}[{}]: is NaN or infinite", name, vertex));
        }
    }
}

template <class Value>
void check_attribute(std::string_view name, const std::vector<Value>& values, std::size_t vertex_count) {
    if (!values.empty() && values.size() != vertex_count) {
        throw Error(fmt::format("{}: there are {} for {} positions", name, values.size(), vertex_count));
    }
    if constexpr (std::floating_point<typename Value::value_type>) {
        check_range(name, values);
    }
}

void check(const MeshData& mesh) {
    const std::size_t vertex_count = mesh.positions.size();
    if (vertex_count == 0) {
        throw Error("positions: a mesh needs at least one triangle");
    }
    if (vertex_count > max_elements || mesh.indices.size() > max_elements) {
        throw Error(fmt::format("a mesh may have at most {} vertices and as many indices", max_elements));
    }
    const std::size_t corner_count = mesh.indices.empty() ? vertex_count : mesh.indices.size();
    if (corner_count % 3 != 0) {
        throw Error(fmt::format("{}: {} do not make whole triangles", mesh.indices.empty() ? "positions" : "indices",
                                corner_count));
    }
    for (const std::uint32_t index : mesh.indices) {
        if (index >= vertex_count) {
            throw Error(fmt::format("indices: index {} is out of range for {} vertices", index, vertex_count));
        }
    }
    detail::for_each_attribute(
        mesh, [&](std::string_view name, const auto& values) { check_attribute(name, values, vertex_count); });
    detail::check_joint_weights(mesh);
}

/// A pose can open a triangle that has no area at rest, unless it uses a vertex twice.
bool can_have_area(const MeshData& mesh, std::size_t first_corner) {
    if (!detail::deforms(mesh)) {
        return detail::area_normal(mesh, first_corner) != glm::dvec3(0);
    }
    const std::uint32_t a = mesh.indices[first_corner];
    const std::uint32_t b = mesh.indices[first_corner + 1];
    const std::uint32_t c = mesh.indices[first_corner + 2];
    return a != b && b != c && c != a;
}

void drop_degenerate_triangles(MeshData& mesh) {
    std::size_t kept = 0;
    for (std::size_t first_corner = 0; first_corner < mesh.indices.size(); first_corner += 3) {
        if (can_have_area(mesh, first_corner)) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                mesh.indices[kept++] = mesh.indices[first_corner + corner];
            }
        }
    }
    mesh.indices.resize(kept);
}

void prepare_attributes(MeshData& mesh) {
    const bool needs_tangents = !mesh.normals.empty() && !mesh.uv0.empty();
    if (!needs_tangents) {
        mesh.tangents.clear();
    }
    for (MorphTarget& target : mesh.morph_targets) {
        if (mesh.normals.empty()) {
            target.normals.clear();
        }
        if (mesh.tangents.empty()) {
            target.tangents.clear();
        }
    }
    for (glm::vec4& color : mesh.colors) {
        color = glm::clamp(color, 0.0F, 1.0F);
    }
    detail::repair_normals(mesh);
    detail::repair_tangents(mesh);
    detail::weld_vertices(mesh);
    if (needs_tangents && mesh.tangents.empty()) {
        detail::generate_tangents(mesh);
    }
}

/// Stores the vertices in the order in which the meshlets first use them.
void store_vertices(MeshData mesh, detail::MeshState& state) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> remap(mesh.positions.size(), unused);
    std::uint32_t count = 0;
    for (std::uint32_t& vertex : state.meshlet_vertices) {
        if (remap[vertex] == unused) {
            remap[vertex] = count++;
            state.bounds.include(mesh.positions[vertex]);
        }
        vertex = remap[vertex];
    }
    detail::remap_vertices(mesh, remap, count);
    state.positions = std::move(mesh.positions);
    state.normals = std::move(mesh.normals);
    state.tangents = std::move(mesh.tangents);
    state.uv0 = std::move(mesh.uv0);
    state.uv1 = std::move(mesh.uv1);
    state.colors = std::move(mesh.colors);
    state.joint_weights = std::move(mesh.joint_weights);
    state.morph_targets = std::move(mesh.morph_targets);
}

/// Leaves a checked mesh welded, indexed and with triangles that can be seen, if any. Returns whether it is closed.
bool prepare(MeshData& mesh) {
    if (mesh.indices.empty()) {
        mesh.indices.resize(mesh.positions.size());
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    }
    detail::normalise_joint_weights(mesh);

    // A triangle with no area may still stitch a seam, so this comes before they are dropped.
    const bool closed = !detail::deforms(mesh) && detail::is_closed(mesh);
    drop_degenerate_triangles(mesh);
    if (!mesh.indices.empty()) {
        prepare_attributes(mesh);
        if (detail::deforms(mesh)) {
            // Welding shows which corners never part.
            drop_degenerate_triangles(mesh);
        }
    }
    return closed;
}

/// Names the arrays that it has.
std::string kinds_of_array(const MeshData& mesh) {
    std::vector<std::string> names;
    detail::for_each_attribute(mesh, [&](std::string_view name, const auto& values) {
        if (!values.empty()) {
            names.emplace_back(name);
        }
    });
    return fmt::format("{}", fmt::join(names, ", "));
}

void check_level(const MeshData& mesh, const DetailLevel& level, float distance_before) {
    check(level.data);
    if (!std::isfinite(level.distance) || level.distance <= distance_before) {
        throw Error(
            fmt::format("distance: must be finite and more than {}, but is {}", distance_before, level.distance));
    }
    if (level.data.morph_targets.size() != mesh.morph_targets.size()) {
        throw Error(fmt::format("morph_targets: there are {}, but the full mesh has {}",
                                level.data.morph_targets.size(), mesh.morph_targets.size()));
    }
    if (kinds_of_array(level.data) != kinds_of_array(mesh)) {
        throw Error(fmt::format("has {}; but the full mesh has {}", kinds_of_array(level.data), kinds_of_array(mesh)));
    }
}

/// Checks and prepares the user's levels. Returns whether all are closed.
bool prepare_levels(const MeshData& mesh, std::vector<DetailLevel>& levels) {
    bool closed = true;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        try {
            check_level(mesh, levels[index], index == 0 ? 0 : levels[index - 1].distance);
            closed = prepare(levels[index].data) && closed;
            if (levels[index].data.indices.empty()) {
                throw Error("none of its triangles has an area");
            }
        } catch (const Error& error) {
            throw Error(fmt::format("levels[{}]: {}", index, error.what()));
        }
    }
    return closed;
}

void add_given_level(const DetailLevel& level, MeshData& mesh, detail::MeshState& state) {
    const std::size_t first = state.meshlet_vertices.size();
    detail::add_meshlets_as_level(level.data, state).distance = level.distance;
    for (std::uint32_t& vertex : std::span(state.meshlet_vertices).subspan(first)) {
        vertex += static_cast<std::uint32_t>(mesh.positions.size());
    }
    detail::append_vertices(mesh, level.data);
}

/// Without `levels`, it makes its own.
std::shared_ptr<const detail::MeshState> make_state(MeshData mesh, std::optional<std::vector<DetailLevel>> levels) {
    check(mesh);
    detail::MeshState state;
    state.source_vertex_count = mesh.positions.size();
    state.source_triangle_count = (mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size()) / 3;
    const bool levels_are_closed = !levels || prepare_levels(mesh, *levels);
    const bool closed = prepare(mesh);
    if (!mesh.indices.empty()) {
        state.closed = closed && levels_are_closed;
        detail::add_meshlets_as_level(mesh, state);
        if (levels) {
            for (const DetailLevel& level : *levels) {
                add_given_level(level, mesh, state);
            }
        } else {
            detail::add_simplified_levels(mesh, state);
        }
    }
    store_vertices(std::move(mesh), state);
    detail::measure_deformation(state);
    state.stamp = detail::make_stamp(state);
    return std::make_shared<const detail::MeshState>(std::move(state));
}

} // namespace

Mesh::Mesh(MeshData data) : state_(make_state(std::move(data), std::nullopt)) {}

Mesh::Mesh(MeshData data, std::vector<DetailLevel> levels) : state_(make_state(std::move(data), std::move(levels))) {}

Mesh::Mesh(std::shared_ptr<const detail::MeshState> state) : state_(std::move(state)) {}

Bounds Mesh::bounds() const {
    return state_ ? state_->bounds : Bounds{};
}

std::size_t Mesh::vertex_count() const {
    return state_ ? state_->source_vertex_count : 0;
}

std::size_t Mesh::triangle_count() const {
    return state_ ? state_->source_triangle_count : 0;
}

std::vector<std::size_t> Mesh::level_triangle_counts() const {
    std::vector<std::size_t> counts;
    if (state_) {
        for (const detail::LevelRange& level : state_->levels) {
            const detail::MeshletRange& first = state_->meshlets[level.first_meshlet];
            const detail::MeshletRange& last = state_->meshlets[level.first_meshlet + level.meshlet_count - 1];
            counts.push_back(last.first_triangle + last.triangle_count - first.first_triangle);
        }
    }
    return counts;
}

std::vector<std::string> Mesh::morph_target_names() const {
    std::vector<std::string> names;
    if (state_) {
        for (const MorphTarget& target : state_->morph_targets) {
            names.push_back(target.name);
        }
    }
    return names;
}

} // namespace gloam
