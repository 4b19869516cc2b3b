#pragma once

// Marks that are projected onto surfaces.

#include <gloam/reflect.h>

namespace gloam {

/// The component that marks the surfaces within a box.
struct Decal {
    bool enabled = true;
};

} // namespace gloam
