#pragma once

#include "render/common/lighting.h"

namespace gloam::render {

struct DebugSources {
    const GBuffer& gbuffer;
    const Lighting& lighting;
    const Exposure& exposure;
    const std::optional<graph::Image>& motion;
    const std::optional<graph::Image>& reflections;
};

/// Draws the step of the frame that `debug.view` names.
void draw_debug_view(const FrameContext& frame, const DebugSources& sources, const graph::Image& picture);

} // namespace gloam::render
