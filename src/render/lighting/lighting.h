#pragma once

#include "render/common/frame_context.h"

namespace gloam::render {

/// Sorts the point and spot lights into the view's clusters.
Clusters cluster_lights(const FrameContext& frame, const Sky& sky);

struct LightSources {
    const Sky& sky;
    const SunShadows& shadows;
    const Clusters& clusters;
};

/// With a pre-exposure the result is in half floats; without one it is luminance, in full floats.
Radiance shade(const FrameContext& frame, const GBuffer& gbuffer, const LightSources& sources,
               const std::optional<Exposure>& pre_exposure);

} // namespace gloam::render
