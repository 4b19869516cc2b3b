#pragma once

// Layers for a `Terrain`, whose textures are painted by formulas. They have no rules yet.

#include <gloam/terrain.h>

namespace gloam::builtin {

/// Pale, with ripples.
TerrainLayer sand_layer();
/// Matted blades over dark soil, which suit the default `Grass`.
TerrainLayer grass_layer();
/// Grey and broken, in beds, with lichen.
TerrainLayer rock_layer();
/// Brown, with pebbles.
TerrainLayer dirt_layer();

/// The indices in `ground_layers`, and so the channels of a paint map for them.
namespace ground {
inline constexpr int grass = 0;
inline constexpr int dirt = 1;
inline constexpr int sand = 2;
inline constexpr int rock = 3;
} // namespace ground

/// Grass, with dirt on slopes, sand below that height and rock on cliffs.
std::vector<TerrainLayer> ground_layers(float beach_height);

} // namespace gloam::builtin
