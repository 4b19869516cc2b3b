#pragma once

#include <gloam/grass.h>
#include <gloam/terrain.h>

namespace gloam::detail {

class World;

/// Throw `Error` for the faults that a check of the component's own fields does not find.
void check_parts(const Terrain& terrain);
void check_parts(const Grass& grass);
/// Likewise, for what says where something grows.
void check_growth(const GroundRule& rule, const PaintMap& density_map, int density_channel);

/// The box around all terrains, as they are shaped now.
Bounds terrain_bounds(World& world);

} // namespace gloam::detail
