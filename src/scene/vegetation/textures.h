#pragma once

#include <gloam/material.h>
#include <gloam/vegetation.h>

namespace gloam::detail {

/// Maps that never change, so all models share them.
struct SurfaceMaps {
    Texture color;
    Texture normal;
};

/// A sprig is a rhombus this many times as wide as long. Its foot is at UV (0, 0), and its tip at (1, 1).
constexpr float sprig_width(Species species) {
    return species == Species::spruce ? 0.62F : 0.85F;
}
/// A frond is a ribbon this many times as wide as long. Its stalk runs along v, at u = 0.5.
inline constexpr float frond_width = 0.36F;

/// A sprig or a frond, whose colours are relative to the leaves' own.
const SurfaceMaps& leaf_maps(Species species);
/// It repeats, with the branch along v.
const SurfaceMaps& bark_maps(Species species);
/// It repeats, and its colours are relative to the stone's own.
const SurfaceMaps& rock_maps();

glm::u8vec4 color_texel(glm::vec3 linear, float alpha = 1);
/// For a surface that rises this steeply along u and v.
glm::u8vec4 normal_texel(glm::vec2 slope);

} // namespace gloam::detail
