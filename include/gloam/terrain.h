#pragma once

// Ground that can be painted and reshaped.

#include <gloam/reflect.h>

namespace gloam {

/// The component that draws a height field.
struct Terrain {
    bool enabled = true;
};

} // namespace gloam
