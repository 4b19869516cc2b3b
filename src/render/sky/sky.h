#pragma once

#include "render/common/frame_context.h"
#include "render/sky/panorama.h"

namespace gloam::render {

/// Gives the scene its sky, any sun that comes with that, and the luminance of its unlit materials.
void add_sky(FrameScene& scene, const Settings& settings, const Panorama* panorama);

/// The blurred weights of a sky of three colours.
graph::Image sky_table(const FrameContext& frame);

} // namespace gloam::render
