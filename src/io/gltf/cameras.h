#pragma once

#include "io/gltf/warnings.h"

#include <gloam/camera.h>

namespace gloam::io::gltf {

/// From an element of `cameras`. The picture's own shape stands in for the camera's aspect ratio.
Lens read_lens(const Json& camera, Warnings& warnings);

} // namespace gloam::io::gltf
