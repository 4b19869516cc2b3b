#pragma once

#include "animation/skeleton.h"

#include <span>
#include <vector>

namespace gloam::animation {

/// Sums the clips of one layer over the pose below it. Where a clip has no track, that pose takes its share.
class Mixer {
public:
    /// `pose` must outlive the layer.
    void begin(std::span<glm::vec4> pose, bool is_additive);
    /// A layer's weights sum to 1 at most.
    void add(const BoundClip& clip, double progress, float weight);
    /// Covers the pose by `weight`, times each slot's value in `mask` if that is not empty.
    void finish(std::span<const Skeleton::Slot> slots, std::span<const float> mask, float weight);

private:
    std::span<glm::vec4> pose_;
    bool is_additive_ = false;
    std::vector<glm::vec4> sums_;
    std::vector<float> weights_;
};

} // namespace gloam::animation
