#include "scene/pose_bounds.h"

#include <glm/common.hpp>

namespace gloam::detail {
namespace {

/// Holds the offset that these weights give any vertex.
Bounds morph_reach(const MeshState& mesh, std::span<const float> weights) {
    Bounds reach{.min = glm::dvec3(0), .max = glm::dvec3(0)};
    for (std::size_t target = 0; target < weights.size(); ++target) {
        const Bounds& offsets = mesh.morph_offsets[target];
        if (!offsets.empty()) {
            const double weight = weights[target];
            reach.min += glm::min(offsets.min * weight, offsets.max * weight);
            reach.max += glm::max(offsets.min * weight, offsets.max * weight);
        }
    }
    return reach;
}

Bounds widened(const Bounds& box, const Bounds& reach) {
    return {.min = box.min + reach.min, .max = box.max + reach.max};
}

} // namespace

Bounds pose_bounds(const MeshState& mesh, std::span<const float> morph_weights,
                   std::span<const glm::mat4> joint_matrices) {
    const Bounds reach = morph_reach(mesh, morph_weights);
    if (joint_matrices.empty()) {
        return widened(mesh.bounds, reach);
    }
    // A skinned vertex is a weighted mean of where its joints would each put it, so it lies among their boxes.
    Bounds bounds;
    for (std::size_t joint = 0; joint < mesh.joint_bounds.size(); ++joint) {
        bounds.include(widened(mesh.joint_bounds[joint], reach).transformed(joint_matrices[joint]));
    }
    return bounds;
}

} // namespace gloam::detail
