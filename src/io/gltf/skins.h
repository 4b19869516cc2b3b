#pragma once

#include "io/gltf/hierarchy.h"

#include <gloam/model.h>

namespace gloam::io::gltf {

/// An element of `skins`, with its joints as indices of the hierarchy's nodes.
ModelSkin read_skin(const Document& document, const Json& skin, const Hierarchy& hierarchy);

/// Throws `Error` at `reference` if one of the node's meshes uses a joint that its skin lacks.
void check_joints(const Json& reference, const ModelNode& node);

} // namespace gloam::io::gltf
