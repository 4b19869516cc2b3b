#pragma once

#include "render/common/lighting.h"
#include "scene/baked_probes.h"

#include <optional>
#include <vector>

namespace gloam::render {

/// A grid, with no probes yet, that holds the scene. Throws `Error` for a spacing that needs too many.
detail::BakedProbes plan_bake(const Bounds& scene, std::optional<float> spacing);

/// A part of the grid that fits in the finest voxel cascade.
struct BakeBlock {
    detail::BakedProbes* baked;
    ivec3 first;
    ivec3 size;

    /// Where the camera must be.
    [[nodiscard]] glm::dvec3 center() const;
    /// What the frame must be drawn with.
    [[nodiscard]] Settings settings_from(Settings settings) const;
};

std::vector<BakeBlock> split_bake(detail::BakedProbes& baked);

/// Traces the block's probes, which are in `baked` once the frame has finished.
void bake_block(const FrameContext& frame, const Lighting& lighting, const BakeBlock& block);

} // namespace gloam::render
