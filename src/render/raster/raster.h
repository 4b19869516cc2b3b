#pragma once

// Culls and rasterises the scene, for the camera or for shadow maps.

#include "render/common/frame_context.h"
#include "render/raster/capacity.h"
#include "render/raster/params.h"

#include <span>

namespace gloam::render {

/// `eye` is a position, or with w = 0 the way to a parallel view's source.
RasterView make_raster_view(const glm::dmat4& to_clip, vec4 eye, ivec2 origin, ivec2 size);

Visibility draw_visibility(const FrameContext& frame, RasterMemory& memory);

/// Lists the pixels of see-through surfaces that `opaque_depth` does not hide.
Fragments draw_fragments(const FrameContext& frame, const graph::Image& opaque_depth, RasterMemory& memory);

/// Draws the depth of all shadow casters, in each view, into one image.
graph::Image draw_shadow_maps(const FrameContext& frame, std::span<const RasterView> views, Size size,
                              RasterMemory& memory);

} // namespace gloam::render
