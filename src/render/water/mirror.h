#pragma once

#include "render/water/water.h"

namespace gloam::render {

/// The scene above a level, as seen by the camera's image below it.
struct Mirror {
    View view;
    vec3 eye; ///< From the camera.
    graph::Image color;
    graph::Image depth;
};

/// Nothing for a camera that is not above the level, or has no perspective.
std::optional<Mirror> draw_mirror(const FrameContext& frame, const Lighting& lighting, double level,
                                  const MirrorDrawing& drawing);

} // namespace gloam::render
