#pragma once

// Materials whose textures are painted by formulas. All but the leaves repeat.

#include <gloam/material.h>

namespace gloam::demo {

/// Terracotta octagons with small glazed squares between them.
MaterialData floor_tiles();
/// Small glazed diamonds in blues and greens.
MaterialData wall_tiles();
/// Mottled and nearly white, to be tinted as stone or plaster.
MaterialData mottled();
/// A screen of interlocking rings, with holes.
MaterialData lattice();
/// One grey sprig on a clear ground, to be tinted by vertex colours.
MaterialData leaves();

MaterialData tinted(MaterialData material, const glm::vec3& color);

} // namespace gloam::demo
