#pragma once

#include "render/common/frame_context.h"

namespace gloam::render {

/// Depth of field, as a thin lens has it.
Radiance blur_out_of_focus(const FrameContext& frame, const Radiance& sharp, const graph::Image& depth);

} // namespace gloam::render
