#pragma once

#include <gloam/engine.h>

namespace gloam::demo {

/// Mountains of this many samples a side, a metre apart, around a meadow at the origin. The entity is named "terrain".
Scene highlands(const Engine& engine, int samples);

} // namespace gloam::demo
