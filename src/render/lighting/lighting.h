#pragma once

#include "render/common/binned_decals.h"
#include "render/common/lighting.h"

namespace gloam::render {

/// Sorts the point and spot lights into the view's clusters.
Clusters cluster_lights(const FrameContext& frame, const std::optional<LampShadows>& lamps);

/// The albedos of the BRDF's lobes.
graph::Image brdf_table(const FrameContext& frame);

/// Lights the opaque surfaces and draws the sky. Without a G-buffer it runs the materials itself. With a
/// pre-exposure the result is in half floats; without one it is luminance, in full floats.
Radiance shade(const FrameContext& frame, const Lighting& lighting, const std::optional<GBuffer>& gbuffer,
               const std::optional<Exposure>& pre_exposure, const std::optional<BinnedDecals>& decals = {});

} // namespace gloam::render
