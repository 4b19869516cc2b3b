#pragma once

// Entities' transforms scale and shear, and bodies are rigid. These take the one apart into the other.

#include "physics/backend.h"

#include <optional>

namespace gloam::physics {

/// A pose, and what must be done before it to give the whole transform.
struct Placement {
    Pose pose{};
    glm::mat3 stretch{1};

    bool operator==(const Placement&) const = default;
};

/// Within an ancestor, or else the world.
Placement placement_of(const detail::World& world, EntityId id, std::optional<EntityId> within = {});
/// Within the pose of a body with that stretch.
Placement stretched(const glm::mat3& stretch, const Placement& placement);
/// The entity's transform, changed to put it at a pose in the world.
Transform transform_for(detail::World& world, EntityId id, const Pose& pose);
/// At a placement within its body's pose.
Part make_part(EntityId id, const Collider& collider, const Placement& placement);

/// `inner` is within `outer`.
Pose combined(const Pose& outer, const Pose& inner);
Pose inverted(const Pose& pose);
/// Exactly `to` at 1, and exactly `from` in whatever does not change.
Pose mixed(const Pose& from, const Pose& to, double share);

} // namespace gloam::physics
