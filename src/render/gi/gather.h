#pragma once

#include "render/common/lighting.h"

namespace gloam::render {

/// The `Ambience` of each pixel: traced, or read from `lighting`'s probes. A real-time frame averages it with up to
/// `most_frames` before.
graph::Image gather_ambience(const FrameContext& frame, const Lighting& lighting, const GBuffer& gbuffer,
                             uint most_frames);

} // namespace gloam::render
