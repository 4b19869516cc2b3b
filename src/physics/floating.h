#pragma once

#include "physics/actors.h"
#include "scene/water/rings.h"

namespace gloam::physics {

/// For the step that ends at `time`: lifts and drags the bodies that are in water, and starts rings around all that
/// moves through its surface.
void float_bodies(detail::World& world, const Actors& actors, detail::Rings& rings, double time,
                  const PhysicsStep& step);

} // namespace gloam::physics
