#pragma once

#include "render/common/frame_context.h"

namespace gloam::render {

/// Each pixel's movement since the frame before, in pixels rightward and downward and without the jitter. Then, as
/// log2 of metres, how far ahead its point was and is. Where `nearest` is in front of the triangles, it keeps still.
graph::History<graph::Image> find_motion(const FrameContext& frame, const Visibility& visibility,
                                         const graph::Image& nearest);

} // namespace gloam::render
