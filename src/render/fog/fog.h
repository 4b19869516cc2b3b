#pragma once

// Fog in a grid of froxels, after Wronski, "Volumetric Fog", but with nothing kept from one frame to the next.

#include "render/common/lighting.h"

namespace gloam::render {

/// The height fog alone.
FogRecord describe_fog(const FrameContext& frame);

/// Lights the air, leaves the result in `lighting` for what is shaded later, and lays it over `radiance`.
void add_fog(const FrameContext& frame, Lighting& lighting, const Radiance& radiance);

} // namespace gloam::render
