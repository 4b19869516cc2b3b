#pragma once

#include "scene/mesh_state.h"

#include <gloam/mesh.h>

namespace gloam::detail {

/// Appends ever simpler versions of a prepared mesh to the levels and meshlets of `state`. They use its vertices.
void add_simplified_levels(const MeshData& mesh, MeshState& state);

} // namespace gloam::detail
