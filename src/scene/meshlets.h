#pragma once

#include "scene/mesh_state.h"

#include <gloam/mesh.h>

namespace gloam::detail {

/// Cuts a mesh of at least one triangle into the meshlet arrays of `state`, which refer to `mesh`'s vertices.
void build_meshlets(const MeshData& mesh, MeshState& state);

} // namespace gloam::detail
