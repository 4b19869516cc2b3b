#pragma once

// Straight lines over a surface. Each costs in proportion to the patches that it crosses.

#include "navigation/surface.h"

namespace gloam::navigation {

/// As far as it gets. It ends exactly at `to` if nothing is in the way.
Spot trace(Surface& surface, const Spot& from, const glm::dvec2& to);
/// The same, and then along whatever has stopped it, for as long as that brings it nearer.
Spot slide(Surface& surface, const Spot& from, const glm::dvec2& to);
/// It is at that point, and on its storey.
bool is_at(const Surface& surface, const Spot& spot, const glm::dvec2& at, double height);
bool is_clear(Surface& surface, const Spot& from, const Spot& to);

} // namespace gloam::navigation
