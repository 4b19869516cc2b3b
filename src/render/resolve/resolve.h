#pragma once

#include "render/common/frame_context.h"

namespace gloam::render {

/// Runs each pixel's material.
GBuffer resolve_materials(const FrameContext& frame, const Visibility& visibility);

} // namespace gloam::render
