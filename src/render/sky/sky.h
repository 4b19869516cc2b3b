#pragma once

#include "render/common/frame_context.h"
#include "render/sky/panorama.h"
#include "scene/sky_clock.h"

namespace gloam::render {

/// Gives the scene its sky, its suns as the time of day and the air leave them, and the luminance of its unlit
/// materials.
void add_sky(FrameScene& scene, const Settings& settings, const Panorama* panorama, const detail::SkyProgress& progress,
             const glm::dvec3& eye);

/// The blurred weights of a sky of three colours.
graph::Image sky_table(const FrameContext& frame);

} // namespace gloam::render
