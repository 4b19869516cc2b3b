#pragma once

#include "render/common/frame_context.h"

namespace gloam::render {

/// The mean of this frame and the `frames_so_far` before it, none of them pre-exposed.
Radiance average_frames(const FrameContext& frame, const Radiance& radiance, int frames_so_far);

} // namespace gloam::render
