#pragma once

#include <gloam/material.h>

namespace gloam::builtin {

/// The length in metres over which painted textures repeat.
inline constexpr float pattern_size = 2;

/// A point of a surface. Colours are linear, and the height is in metres.
struct Texel {
    glm::vec3 color{1};
    float alpha = 1;
    float roughness = 0.8F;
    float height = 0;
};

/// Makes colour, roughness and normal maps from a function of UV, and with `has_relief` a height map for parallax.
MaterialData paint(int side, Texel (*pattern)(glm::vec2), bool has_relief = false);

} // namespace gloam::builtin
