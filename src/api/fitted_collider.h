#pragma once

#include <gloam/bodies.h>

namespace gloam::detail {

/// A box, sphere or capsule gets the size and place of the bounds.
Collider fitted(Collider collider, const Bounds& bounds);

} // namespace gloam::detail
