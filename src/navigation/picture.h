#pragma once

#include "navigation/surface.h"

#include <gloam/navigation.h>

#include <vector>

namespace gloam::navigation {

/// The tiles in a box as meshes, from its middle outward. It makes at most `most_new`, and leaves out the rest.
std::vector<NavigationPiece> draw_surface(Surface& surface, const Bounds& box, const glm::dvec3& middle, int most_new);

} // namespace gloam::navigation
