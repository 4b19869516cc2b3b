#pragma once

#include "render/common/exposed_image.h"
#include "render/post/params.h"

namespace gloam::render {

/// Adds bloom and flare, grades, fits to the display and dithers. `source` has the size of `picture`.
void finish_picture(const FrameContext& frame, const ExposedImage& source, const graph::Image& depth,
                    const LutRecord& lut, const graph::Image& picture);

} // namespace gloam::render
