#pragma once

// The courtyard's plan, in metres, and its parts. Roofed galleries lie to the north (-Z), east and
// south; to the west the arches stand open to the sun.

#include "demo/meshes.h"

#include <gloam/scene.h>

#include <array>

namespace gloam::demo {

inline constexpr int bay_count = 5;
inline constexpr float bay_width = 2.4F;
/// From the centre to the columns, and to the galleries' back walls.
inline constexpr float court_half = bay_count * bay_width / 2;
inline constexpr float outer_half = court_half + 2.6F;
/// Where the arches spring from the columns, and where the wall above them ends.
inline constexpr float spring_height = 2.35F;
inline constexpr float eaves_height = 4.15F;

inline constexpr float fountain_radius = 1.5F;
/// The X and Z of the potted orange trees.
inline constexpr std::array<glm::vec2, 4> tree_places{{{-4.5, -4.5}, {3.6, -4.5}, {-4.5, 4.5}, {4.5, 4.5}}};

/// Each side is laid out as the north one, then turned by one of these angles.
inline constexpr std::array gallery_turns{0.0F, -pi / 2, pi};
inline constexpr float west_turn = pi / 2;

/// The X of a bay's middle on the north side.
inline float bay_centre(int bay) {
    return (static_cast<float>(bay) + 0.5F) * bay_width - court_half;
}

void add_building(Scene& scene);
void add_fountain(Scene& scene);
void add_garden(Scene& scene);
void add_hills(Scene& scene);
void add_festoons(Scene& scene);
void add_lanterns(Scene& scene);

} // namespace gloam::demo
