#pragma once

#include "render/common/frame_context.h"

namespace gloam::render {

struct DebugSources {
    const Visibility& visibility;
    const GBuffer& gbuffer;
    const SunShadows& shadows;
    const Clusters& clusters;
};

/// Draws the step of the frame that `debug.view` names.
void draw_debug_view(const FrameContext& frame, const DebugSources& sources, const graph::Image& picture);

} // namespace gloam::render
