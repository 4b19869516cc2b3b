#pragma once

// Culls and rasterises the scene, for the camera or for shadow maps.

#include "render/common/frame_context.h"
#include "render/raster/capacity.h"
#include "render/raster/params.h"

#include <span>
#include <string_view>

namespace gloam::render {

/// With no limit but its planes, the far one first. `eye` is a position, or with w = 0 the way to a parallel view's
/// source.
RasterView make_raster_view(const glm::dmat4& to_clip, vec4 eye, ivec2 origin, ivec2 size, const DetailRule& detail);

/// `rule`, unless the settings allow only full meshes.
DetailRule if_simplified(const Settings& settings, const DetailRule& rule);

Visibility draw_visibility(const FrameContext& frame, RasterMemory& memory);
/// With other depths, and so another near plane, than the viewpoint's. `raster.occlusion` must be off.
Visibility draw_visibility(const FrameContext& frame, const glm::dmat4& to_clip, RasterMemory& memory);

/// Lists the pixels of see-through surfaces that `opaque_depth` does not hide.
Fragments draw_fragments(const FrameContext& frame, const graph::Image& opaque_depth, RasterMemory& memory);

/// An image that `draw_shadow_maps` can draw into.
gpu::ImageInfo shadow_image(const FrameContext& frame, Size size);

/// Draws the depth of all shadow casters into each view's part of `maps`. `name` starts the names of its passes.
void draw_shadow_maps(const FrameContext& frame, std::string_view name, std::span<const RasterView> views,
                      const graph::Image& maps, bool keeps_the_rest, RasterMemory& memory);

} // namespace gloam::render
