#pragma once

#include "scene/surface.h"
#include "scene/triangle_tree.h"

#include <utility>

namespace gloam::detail {

/// A change of 1 in a normal or a colour, across a triangle, is as plain to see as a shift by so much of its width.
inline constexpr float normal_importance = 0.5F;
inline constexpr float color_importance = 2;

struct SearchableSurface {
    explicit SearchableSurface(Surface given) : surface(std::move(given)), tree(surface) {}

    Surface surface;
    TriangleTree tree;
};

/// The largest visible difference between a surface and a simplification of it, as a length. It is the two-sided
/// distance between them, at rest and in the trial poses, or how far a texture slides, or a change of shading.
float deviation(const SearchableSurface& fine, const SearchableSurface& coarse);

} // namespace gloam::detail
