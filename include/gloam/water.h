#pragma once

// Seas, lakes and pools.

#include <gloam/reflect.h>

namespace gloam {

/// The component that fills a rectangle with water.
struct Water {
    bool enabled = true;
};

} // namespace gloam
