#pragma once

#include "scene/mesh_state.h"

namespace gloam::detail {

/// Voxelises a rigid mesh in its own space, at each resolution that has far fewer surfels than it has triangles.
/// A small mesh, or one that deforms, gets an empty stamp.
Stamp make_stamp(const MeshState& mesh);

} // namespace gloam::detail
