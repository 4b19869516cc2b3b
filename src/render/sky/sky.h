#pragma once

#include "render/common/frame_context.h"

namespace gloam::render {

Sky prepare_sky(const FrameContext& frame);

} // namespace gloam::render
