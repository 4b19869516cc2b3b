#pragma once

#include "io/gltf/warnings.h"

#include <gloam/geometry.h>

namespace gloam::io::gltf {

/// From a node's matrix, or its translation, rotation and scale.
Transform read_transform(const Json& node, Warnings& warnings);

} // namespace gloam::io::gltf
