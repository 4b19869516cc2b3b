#pragma once

// A mesh's joint weights and morph targets.

#include "scene/mesh_state.h"

#include <gloam/mesh.h>

namespace gloam::detail {

/// Throws `Error` for a negative weight, or for joints and weights that are unequal in number.
void check_joint_weights(const MeshData& mesh);

/// Drops empty sets, scales each vertex's weights to sum to 1, and names joint 0 wherever a weight is 0.
/// A vertex with no weight at all follows its first joint.
void normalise_joint_weights(MeshData& mesh);

/// Fills in `joint_count`, `joint_bounds` and `morph_offsets`.
void measure_deformation(MeshState& mesh);

} // namespace gloam::detail
