#pragma once

// Trees and rocks, placed by rules.

#include <gloam/reflect.h>

namespace gloam {

/// The component that strews models over a terrain.
struct Scatter {
    bool enabled = true;
};

} // namespace gloam
