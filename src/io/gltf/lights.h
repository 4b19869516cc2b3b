#pragma once

#include "io/gltf/warnings.h"

#include <gloam/model.h>

namespace gloam::io::gltf {

/// Gives `node` an element of KHR_lights_punctual's `lights`.
void read_light(const Json& light, Warnings& warnings, ModelNode& node);

} // namespace gloam::io::gltf
