#pragma once

// A record's `position`, `rotation` and `scale`.

#include "level/json.h"

#include <gloam/geometry.h>

namespace gloam::level {

/// Degrees about Z, then X, then Y: roll, pitch and yaw.
glm::quat rotation_from(const glm::dvec3& degrees);
glm::dvec3 degrees_of(const glm::quat& rotation);

/// Sets the parts that the record has. Throws `Error`, naming the key.
void read_placement(const Json& record, Transform& transform);
/// Sets the parts that differ from `before`, rounded so that they read well.
void write_placement(Json& record, const Transform& before, const Transform& after);

} // namespace gloam::level
