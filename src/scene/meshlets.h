#pragma once

#include "scene/mesh_state.h"

#include <gloam/mesh.h>

namespace gloam::detail {

/// Cuts a mesh of at least one triangle into meshlets, which refer to `mesh`'s vertices, and appends them to `state`.
LevelRange& add_meshlets_as_level(const MeshData& mesh, MeshState& state);

} // namespace gloam::detail
