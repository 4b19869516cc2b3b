#pragma once

// The part of a cascade that is needed: a map holds a sphere, of which the view uses little.

#include "render/common/viewpoint.h"

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include <vector>

namespace gloam::render {

/// The convex outline, as a sun sees it, of the part of `scene` that is in view between two depths. It is relative to
/// the camera, in the sun's eye space, and turns from x toward y. Empty if no such part exists.
std::vector<glm::dvec2> outline_of_receivers(const Viewpoint& viewpoint, double start, double end, const Bounds& scene,
                                             const glm::dmat3& to_sun);

} // namespace gloam::render
