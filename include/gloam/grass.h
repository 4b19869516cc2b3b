#pragma once

// Blades that the GPU makes near the camera.

#include <gloam/reflect.h>

namespace gloam {

/// The component that grows grass on a terrain.
struct Grass {
    bool enabled = true;
};

} // namespace gloam
