#pragma once

#include "builtin/mannequin.h"

#include <functional>
#include <string>

namespace gloam::builtin::rig {

/// Angles are in degrees. A positive pitch tips a thing forward, and a positive yaw turns it to the left.
struct Foot {
    glm::vec3 ankle{0}; ///< In the model's space.
    float pitch = 0;
    float yaw = 0;
    float toe_bend = 0;
};

struct Arm {
    float swing = 0; ///< Forward.
    float spread = 7;
    float elbow = 12;
};

/// The knees follow from the hips and the feet.
struct Pose {
    glm::vec3 shift{0};  ///< Of the hips, from rest.
    glm::vec3 pelvis{0}; ///< Pitch, yaw and roll in the model's space, like the next two.
    glm::vec3 shoulders{0};
    glm::vec3 gaze{0};
    std::array<Foot, 2> feet{}; ///< Left, then right.
    std::array<Arm, 2> arms{};
};

glm::quat rotation_of(const glm::vec3& pitch_yaw_roll);
/// A foot that would lie flat with its ankle over `spot`, rolled up onto its ball or back onto its heel.
Foot planted(const glm::vec3& spot, float pitch, float yaw);
/// `pose_at` takes 0 to 1.
Clip record(const std::vector<ModelNode>& nodes, std::string name, float seconds,
            const std::function<Pose(float)>& pose_at);

} // namespace gloam::builtin::rig
