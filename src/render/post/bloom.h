#pragma once

#include "render/common/exposed_image.h"

namespace gloam::render {

/// All of the picture's light as a lens would scatter it, exposed, in texels of `first_glow_stride` pixels.
graph::Image scatter_light(const FrameContext& frame, const ExposedImage& picture);

} // namespace gloam::render
