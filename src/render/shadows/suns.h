#pragma once

#include "render/common/lighting.h"
#include "render/raster/capacity.h"

namespace gloam::render {

/// Draws the cascades of each sun that casts shadows, and resolves them into a mask for any G-buffer.
SunShadows shadow_suns(const FrameContext& frame, const Visibility& visibility, const std::optional<GBuffer>& gbuffer,
                       RasterMemory& memory);

} // namespace gloam::render
