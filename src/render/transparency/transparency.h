#pragma once

#include "render/common/lighting.h"
#include "render/raster/capacity.h"

namespace gloam::render {

/// Shades blended and transmitting surfaces, and lays them over `radiance`, sorted in each pixel.
void blend_see_through(const FrameContext& frame, const Lighting& lighting, const Radiance& radiance,
                       RasterMemory& memory);

} // namespace gloam::render
