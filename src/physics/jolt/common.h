#pragma once

#include "physics/backend.h"

// Jolt wants this before its other headers.
#include <Jolt/Jolt.h>

namespace gloam::physics::jolt {

inline JPH::Vec3 to_jolt(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline JPH::Quat to_jolt(const glm::quat& rotation) {
    return JPH::Quat(rotation.x, rotation.y, rotation.z, rotation.w).Normalized();
}

inline glm::vec3 to_glm(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

inline glm::quat to_glm(JPH::QuatArg rotation) {
    return {rotation.GetW(), rotation.GetX(), rotation.GetY(), rotation.GetZ()};
}

/// The place in the world from which Jolt's floats count.
struct Origin {
    glm::dvec3 position;

    [[nodiscard]] JPH::Vec3 inward(const glm::dvec3& point) const { return to_jolt(glm::vec3(point - position)); }
    [[nodiscard]] JPH::Mat44 inward(const Pose& pose) const {
        return JPH::Mat44::sRotationTranslation(to_jolt(pose.rotation), inward(pose.position));
    }
    [[nodiscard]] glm::dvec3 outward(JPH::Vec3Arg point) const { return position + glm::dvec3(to_glm(point)); }
};

} // namespace gloam::physics::jolt
