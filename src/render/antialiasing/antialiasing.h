#pragma once

#include "render/common/exposed_image.h"

namespace gloam::render {

/// TAA: adds this frame's jittered samples to the picture that earlier frames have built, at the picture's size.
/// It forgets the share of each pixel's past that `restlessness` gives.
ExposedImage blend_with_past(const FrameContext& frame, const ExposedImage& drawn,
                             const graph::History<graph::Image>& motion,
                             const std::optional<graph::Image>& restlessness);

/// SMAA: blends the pixels along each outline by the areas that the true line would cut from them.
ExposedImage smooth_edges(const FrameContext& frame, const ExposedImage& drawn);

/// To the picture's size, from one frame alone.
ExposedImage enlarge(const FrameContext& frame, const ExposedImage& drawn);

} // namespace gloam::render
