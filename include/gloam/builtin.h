#pragma once

// What a level names as `builtin:NAME` or by a `shape`. Each call makes its asset anew, so keep the result.

#include <gloam/mesh.h>
#include <gloam/model.h>
#include <gloam/terrain.h>

#include <span>
#include <string_view>
#include <vector>

namespace gloam {

/// A person, 1.8 m tall, that faces +Z with its feet on the origin. Its clips are `idle`, `jump`, `fall`, `land`, and
/// `walk`, `jog` and `run` in many directions.
Model make_figure();

/// The first five are centred on the origin. A floor has its top there, and the rest stand on it.
/// Walls and arches face +Z, stairs and ramps climb toward -Z, and a roof's ridge runs along X.
enum class KitShape {
    box,
    sphere,
    cylinder,
    plane,
    sheet,
    floor,
    wall,
    doorway,
    window,
    stairs,
    arch,
    ramp,
    roof,
    cone
};
std::span<const std::string_view> choice_names(KitShape);

namespace shapes {

/// A piece to build with, which fills a box of `size` metres. Its UVs are in metres too, so `materials` keep their
/// scale on it. Throws `Error` unless all of the size is finite and above 0.
MeshData kit(KitShape shape, const glm::vec3& size);

} // namespace shapes

/// For walls and floors whose UVs are in metres.
namespace materials {

/// Red, with deep joints that show parallax.
MaterialData brick();
/// Large, pale blocks.
MaterialData ashlar();
/// Worn flagstones.
MaterialData paving();
/// Boards that run along U.
MaterialData planks();
/// Terracotta, in courses that overlap along V.
MaterialData roof_tiles();
/// Nearly white, to be tinted.
MaterialData plaster();
/// Dark, with spots of rust.
MaterialData iron();
/// Grey, with a line at each metre, for blocking a level out.
MaterialData grid();
/// A clear sheet.
MaterialData glass();

} // namespace materials

/// For a `Terrain`. Only those of `landscape` have rules.
namespace terrain_layers {

/// Matted blades over dark soil, which suit the default `Grass`.
TerrainLayer grass();
/// Brown, with pebbles.
TerrainLayer dirt();
/// Pale, with ripples.
TerrainLayer sand();
/// Grey and broken, in beds, with lichen.
TerrainLayer rock();

/// All four: grass, with dirt on slopes, sand below `beach_height` metres and rock on cliffs.
std::vector<TerrainLayer> landscape(float beach_height);

/// Their places in `landscape`, and so their channels in a paint map.
inline constexpr int grass_index = 0;
inline constexpr int dirt_index = 1;
inline constexpr int sand_index = 2;
inline constexpr int rock_index = 3;

} // namespace terrain_layers
} // namespace gloam
