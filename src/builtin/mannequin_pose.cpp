#include "builtin/mannequin_pose.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::builtin::rig {
namespace {

/// Of each node, in the model's space.
using Rotations = std::array<glm::quat, node_count>;

void bend_leg(Rotations& rotations, const glm::vec3& hips_place, const Foot& step, float side) {
    const float upper = bones[thigh].place.y - bones[shin].place.y;
    const float lower = bones[shin].place.y - bones[foot].place.y;
    const glm::vec3 socket =
        hips_place + (rotations[hips] * ((bones[thigh].place - bones[hips].place) * glm::vec3(side, 1, 1)));
    const glm::vec3 up = glm::normalize(socket - step.ankle);
    const float reach = std::min(glm::distance(socket, step.ankle), 0.999F * (upper + lower));
    const glm::vec3 forward = glm::normalize(glm::cross(rotation_of({0, step.yaw, 0}) * glm::vec3(1, 0, 0), up));
    const glm::quat straight = glm::quat_cast(glm::mat3(glm::cross(up, forward), up, forward));
    const auto angle_beside = [reach](float own, float other) {
        return glm::degrees(std::acos(((own * own) + (reach * reach) - (other * other)) / (2 * own * reach)));
    };
    rotations[node_of(thigh, side)] = straight * rotation_of({-angle_beside(upper, lower), 0, 0});
    rotations[node_of(shin, side)] = straight * rotation_of({angle_beside(lower, upper), 0, 0});
    rotations[node_of(foot, side)] = rotation_of({step.pitch, step.yaw, 0});
    rotations[node_of(toes, side)] = rotation_of({step.pitch - step.toe_bend, step.yaw, 0});
}

void bend_arm(Rotations& rotations, const Arm& reach, float side) {
    // A bent arm turns in, which brings the hand before the chest.
    const glm::quat upper = rotations[chest] * rotation_of({-reach.swing, 0, side * reach.spread}) *
                            rotation_of({0, -side * 0.25F * reach.elbow, 0});
    rotations[node_of(arm, side)] = upper;
    rotations[node_of(forearm, side)] = upper * rotation_of({-reach.elbow, 0, 0});
    rotations[node_of(hand, side)] = upper * rotation_of({-reach.elbow - (0.15F * reach.swing), 0, -side * 8});
}

Rotations solve(const Pose& pose) {
    Rotations rotations{};
    rotations[root] = rotation_of({});
    rotations[hips] = rotation_of(pose.pelvis);
    rotations[spine] = rotation_of(glm::mix(pose.pelvis, pose.shoulders, 0.5F));
    rotations[chest] = rotation_of(pose.shoulders);
    rotations[neck] = rotation_of(glm::mix(pose.shoulders, pose.gaze, 0.5F));
    rotations[head] = rotation_of(pose.gaze);
    for (const std::size_t limb : {0U, 1U}) {
        const float side = limb == 0 ? 1 : -1;
        bend_leg(rotations, bones[hips].place + pose.shift, pose.feet[limb], side);
        bend_arm(rotations, pose.arms[limb], side);
    }
    return rotations;
}

} // namespace

glm::quat rotation_of(const glm::vec3& pitch_yaw_roll) {
    const glm::vec3 angles = glm::radians(pitch_yaw_roll);
    return glm::angleAxis(angles.y, glm::vec3(0, 1, 0)) * glm::angleAxis(angles.x, glm::vec3(1, 0, 0)) *
           glm::angleAxis(angles.z, glm::vec3(0, 0, 1));
}

Foot planted(const glm::vec3& spot, float pitch, float yaw) {
    const glm::vec3 pivot = pitch > 0 ? bones[toes].place * glm::vec3(0, 1, 1) : glm::vec3(0, 0, -0.05F);
    const glm::vec3 to_ankle = glm::vec3(0, bones[foot].place.y, 0) - pivot;
    return {.ankle = spot + (rotation_of({0, yaw, 0}) * pivot) + (rotation_of({pitch, yaw, 0}) * to_ankle),
            .pitch = pitch,
            .yaw = yaw,
            .toe_bend = std::max(pitch, 0.0F)};
}

Clip record(const std::vector<ModelNode>& nodes, std::string name, float seconds,
            const std::function<Pose(float)>& pose_at) {
    constexpr int steps = 40;
    std::vector<Track> tracks{{.node = nodes[hips].name, .node_index = hips}};
    for (std::size_t node = hips; node < node_count; ++node) {
        tracks.push_back({.node = nodes[node].name, .node_index = node, .property = TrackProperty::rotation});
    }
    for (int step = 0; step <= steps; ++step) {
        const float progress = static_cast<float>(step) / steps;
        const Pose pose = pose_at(progress);
        const Rotations rotations = solve(pose);
        for (Track& track : tracks) {
            const std::size_t node = *track.node_index;
            track.times.push_back(progress * seconds);
            if (track.property == TrackProperty::position) {
                const glm::vec3 place = bones[hips].place + pose.shift;
                track.values.insert(track.values.end(), {place.x, place.y, place.z});
            } else {
                const glm::quat own = glm::conjugate(rotations[*nodes[node].parent]) * rotations[node];
                track.values.insert(track.values.end(), {own.x, own.y, own.z, own.w});
            }
        }
    }
    return Clip({std::move(name), std::move(tracks)});
}

} // namespace gloam::builtin::rig
