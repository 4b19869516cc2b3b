#include "animation/mixer.h"

#include <algorithm>

namespace gloam::animation {
namespace {

/// A rotation has two quaternions, and only that on the same side as a sum may be added to it.
glm::vec4 add_rotation(const glm::vec4& sum, const glm::vec4& rotation, float weight) {
    return sum + (rotation * (glm::dot(sum, rotation) < 0 ? -weight : weight));
}

} // namespace

void Mixer::begin(std::span<glm::vec4> pose, bool is_additive) {
    pose_ = pose;
    is_additive_ = is_additive;
    sums_.assign(pose.size(), glm::vec4(0));
    weights_.assign(pose.size(), 0);
}

void Mixer::add(const BoundClip& clip, double progress, float weight) {
    const auto [before, after, fraction] = clip.table->rows(progress);
    const glm::vec4* first = clip.table->rows(0).before;
    for (const auto [slot, column] : clip.rotations) {
        glm::vec4 value = before[column] + ((after[column] - before[column]) * fraction);
        if (is_additive_) {
            value =
                as_value(as_rotation(pose_[slot]) * glm::conjugate(as_rotation(first[column])) * as_rotation(value));
        }
        sums_[slot] = add_rotation(sums_[slot], value, weight);
        weights_[slot] += weight;
    }
    for (const auto [slot, column] : clip.others) {
        const glm::vec4 value = before[column] + ((after[column] - before[column]) * fraction);
        // As a difference, so that what no clip moves stays exactly as it is.
        sums_[slot] += (value - (is_additive_ ? first[column] : pose_[slot])) * weight;
    }
}

void Mixer::finish(std::span<const Skeleton::Slot> slots, std::span<const float> mask, float weight) {
    for (std::size_t slot = 0; slot < pose_.size(); ++slot) {
        const float cover = mask.empty() ? weight : weight * mask[slot];
        if (slots[slot].target.property != TrackProperty::rotation) {
            pose_[slot] += sums_[slot] * cover;
        } else if (const float covered = cover * weights_[slot]; covered > 0) {
            pose_[slot] = glm::normalize(add_rotation(sums_[slot] * cover, pose_[slot], std::max(1 - covered, 0.0F)));
        }
    }
}

} // namespace gloam::animation
