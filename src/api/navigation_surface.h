#pragma once

// What lies behind `Navigation`, for scripts, which pay for each tile.

#include "navigation/surface.h"

#include <gloam/navigation.h>

#include <vector>

namespace gloam::detail {

navigation::Surface& surface_for(const Scene& scene, const Character& walker);
/// Those that `Navigation::prepare` would make. Throws `Error` as that does.
std::vector<glm::ivec2> tiles_in(const Scene& scene, const Bounds& box, const Character& walker);

} // namespace gloam::detail
