#pragma once

// Particles that live on the GPU.

#include <gloam/reflect.h>

namespace gloam {

/// The component that emits particles.
struct Emitter {
    bool enabled = true;
};

/// The component that pulls particles, as a point mass.
struct Attractor {
    bool enabled = true;
};

} // namespace gloam
