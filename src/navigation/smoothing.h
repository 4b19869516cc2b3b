#pragma once

#include "navigation/surface.h"

#include <vector>

namespace gloam::navigation {

/// Pulls a path taut, and then eases its corners off the walls. Each spot must be clear of the last.
std::vector<Spot> smoothed(Surface& surface, std::vector<Spot> path);

} // namespace gloam::navigation
