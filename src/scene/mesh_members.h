#pragma once

// The members of a mesh's parts, for `serialize` and `deserialize`. The bindings stop compiling when one is added.

#include "scene/mesh_state.h"

#include <tuple>

namespace gloam {

inline auto members(JointWeights& set) {
    auto& [joints, weights] = set;
    return std::tie(joints, weights);
}

inline auto members(MorphTarget& target) {
    auto& [name, positions, normals, tangents] = target;
    return std::tie(name, positions, normals, tangents);
}

namespace detail {

inline auto members(Stamp& stamp) {
    auto& [levels, runs, surfels] = stamp;
    return std::tie(levels, runs, surfels);
}

inline auto members(MeshState& mesh) {
    auto& [positions, normals, tangents, uv0, uv1, colors, joint_weights, joint_count, morph_targets, joint_bounds,
           morph_offsets, levels, meshlets, meshlet_vertices, meshlet_triangles, stamp, bounds, closed,
           source_vertex_count, source_triangle_count] = mesh;
    return std::tie(positions, normals, tangents, uv0, uv1, colors, joint_weights, joint_count, morph_targets,
                    joint_bounds, morph_offsets, levels, meshlets, meshlet_vertices, meshlet_triangles, stamp, bounds,
                    closed, source_vertex_count, source_triangle_count);
}

} // namespace detail
} // namespace gloam
