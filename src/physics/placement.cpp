#include "physics/placement.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::physics {
namespace {

glm::dquat exact(const glm::quat& rotation) {
    return glm::normalize(glm::dquat(rotation));
}

} // namespace

Placement placement_of(const detail::World& world, EntityId id, std::optional<EntityId> within) {
    // The rotation is not taken from the matrix, where a mirror would look like a half turn.
    glm::dmat4 matrix(1);
    glm::dquat rotation(1, 0, 0, 0);
    for (std::optional above = id; above != within; above = world.parent(*above)) {
        const Transform& transform = world.transform(*above);
        matrix = transform.matrix() * matrix;
        rotation = exact(transform.rotation) * rotation;
    }
    return {{matrix[3], rotation}, glm::mat3_cast(glm::conjugate(rotation)) * glm::dmat3(matrix)};
}

Placement stretched(const glm::mat3& stretch, const Placement& placement) {
    const glm::mat3 turn = glm::mat3_cast(placement.pose.rotation);
    return {{glm::dmat3(stretch) * placement.pose.position, placement.pose.rotation},
            glm::transpose(turn) * stretch * turn * placement.stretch};
}

Transform transform_for(detail::World& world, EntityId id, const Pose& pose) {
    Transform transform = world.transform(id);
    Pose local = pose;
    if (const std::optional parent = world.parent(id)) {
        local = {glm::inverse(world.world_matrix(*parent)) * glm::dvec4(pose.position, 1),
                 glm::conjugate(placement_of(world, *parent).pose.rotation) * pose.rotation};
    }
    // A parent with no size has no inverse.
    if (std::isfinite(local.position.x + local.position.y + local.position.z)) {
        transform.position = local.position;
        transform.rotation = local.rotation;
    }
    return transform;
}

Part make_part(EntityId id, const Collider& collider, const Placement& placement) {
    return {id, collider, combined(placement.pose, {placement.stretch * collider.center}), placement.stretch};
}

Pose combined(const Pose& outer, const Pose& inner) {
    return {outer.position + (exact(outer.rotation) * inner.position), outer.rotation * inner.rotation};
}

Pose inverted(const Pose& pose) {
    return {glm::conjugate(exact(pose.rotation)) * -pose.position, glm::conjugate(pose.rotation)};
}

Pose mixed(const Pose& from, const Pose& to, double share) {
    if (share >= 1) {
        return to;
    }
    return {from.position + ((to.position - from.position) * share),
            from.rotation == to.rotation ? to.rotation
                                         : glm::quat(glm::slerp(exact(from.rotation), exact(to.rotation), share))};
}

} // namespace gloam::physics
