#pragma once

#include "scene/mesh_state.h"

#include <span>

namespace gloam::detail {

/// A box around the mesh once it is morphed and then skinned. It costs in proportion to joints and targets.
/// There are no more weights than targets, and either no matrices or one for each joint.
Bounds pose_bounds(const MeshState& mesh, std::span<const float> morph_weights,
                   std::span<const glm::mat4> joint_matrices);

} // namespace gloam::detail
