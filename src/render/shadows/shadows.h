#pragma once

#include "render/common/frame_context.h"
#include "render/raster/capacity.h"

namespace gloam::render {

/// Draws the cascades of each sun that casts shadows, and resolves them into a mask.
SunShadows shadow_suns(const FrameContext& frame, const GBuffer& gbuffer, RasterMemory& memory);

} // namespace gloam::render
