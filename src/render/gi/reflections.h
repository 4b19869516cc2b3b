#pragma once

#include "render/common/lighting.h"

namespace gloam::render {

/// Traces the reflections of smooth surfaces into `radiance`, and returns their packed light.
std::optional<graph::Image> add_reflections(const FrameContext& frame, const Lighting& lighting, const GBuffer& gbuffer,
                                            const Radiance& radiance);

} // namespace gloam::render
