#include "scene/mesh_cache.h"

#include "core/access.h"
#include "scene/mesh_members.h"
#include "scene/vertices.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

namespace gloam::detail {
namespace {

/// Raise it with any change to what `Mesh(data)` makes, or a warm cache would draw other bytes than a cold one.
constexpr int preparation_version = 2;
/// A smaller mesh takes less than 2 ms.
constexpr std::size_t fewest_cached_triangles = 500;

} // namespace

Mesh cached_mesh(MeshData data, const Cache& cache) {
    if (cache.folder().empty() || std::max(data.indices.size(), data.positions.size()) < 3 * fewest_cached_triangles) {
        return Mesh(std::move(data));
    }
    const std::string layout = fmt::format("{} {} {} {} {} {} {} {}", preparation_version, MESHOPTIMIZER_VERSION,
                                           max_meshlet_vertices, max_meshlet_triangles, sizeof(MeshletRange),
                                           sizeof(LevelRange), data.joint_weights.size(), data.morph_targets.size());
    Content source{bytes_in(layout), bytes_in(data.indices)};
    for_each_attribute(data, [&](std::string_view, const auto& values) { source.push_back(bytes_in(values)); });
    for (const MorphTarget& target : data.morph_targets) {
        source.push_back(bytes_in(target.name));
    }
    return Access::make<Mesh>(std::make_shared<const MeshState>(
        cache.get(Cache::Kind::meshes, source, [&] { return *Access::state(Mesh(std::move(data))); })));
}

} // namespace gloam::detail
