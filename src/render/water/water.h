#pragma once

#include "render/common/aside.h"
#include "render/raster/capacity.h"

namespace gloam::render {

/// What planar reflections are drawn with.
struct MirrorDrawing {
    RasterMemory* memory;
    /// Lights the visibility that it is given, with no exposure.
    std::function<graph::Image(const FrameContext&, Lighting&)> shade;
};

struct WaterDepths {
    graph::Image nearest; ///< Of the opaque surfaces and the water's.
    graph::Image air;     ///< The same, but 1 where a pixel starts in water.
};

/// Draws the water over `radiance`, which has no air or fog in front of it yet. `fog` is for the rays that it mirrors.
/// Returns nothing if none is in view.
std::optional<WaterDepths> draw_water(const FrameContext& frame, const Lighting& lighting, const GBuffer& gbuffer,
                                      const Radiance& radiance, const FogRecord& fog, const MirrorDrawing& drawing);

} // namespace gloam::render
