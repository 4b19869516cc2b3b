#include "render/water/mirror.h"

#include "generated/render_shaders.h"
#include "render/common/quality.h"
#include "render/raster/raster.h"
#include "render/water/params.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

/// What is below `height` must not hide what is above, so that level is the rasteriser's near plane, as in Lengyel,
/// "Oblique View Frustum Depth Projection and Clipping".
Visibility draw_above(const FrameContext& frame, double height, RasterMemory& memory) {
    const View& view = frame.viewpoint.view();
    // No ray rises steeply enough for its depth to fall to 0.
    const double tilt = 0.99 / std::hypot(1, frame.viewpoint.half_diagonal(1));
    const glm::dmat4 to_clip(view.to_clip);
    const glm::dvec4 depth_row = glm::row(to_clip, 3) - (tilt * glm::dvec4(0, 1, 0, -height));
    Visibility visibility = draw_visibility(frame, glm::row(to_clip, 2, depth_row), memory);

    const graph::Image depth = frame.screen_image("straight depth", gpu::Format::r32f);
    graph::Pass& pass = frame.graph.add_pass("straighten");
    pass.dispatch(shaders::straighten_depth,
                  StraightenDepthParams{view, pass.read(visibility.depth), pass.write(depth), static_cast<float>(tilt),
                                        static_cast<float>(height)},
                  frame.screen_tiles());
    visibility.depth = depth;
    return visibility;
}

} // namespace

std::optional<Mirror> draw_mirror(const FrameContext& frame, const Lighting& lighting, double level,
                                  const MirrorDrawing& drawing) {
    const Viewpoint& main = frame.viewpoint;
    const double height = main.eye().y - level;
    if (main.is_orthographic() || height <= main.near_plane()) {
        return std::nullopt;
    }
    const float scale = by_quality(frame.settings, 0.35F, 0.5F, 0.7F);
    const auto scaled = [scale](int side) { return static_cast<int>(std::ceil(static_cast<float>(side) * scale)); };
    const Size size{scaled(frame.size.width), scaled(frame.size.height)};
    // Waves bring in some of what is beyond the picture's edges.
    const double fov = std::min(2 * glm::degrees(std::atan(1.15 * std::tan(main.fov() / 2))), 179.0);
    const glm::dvec3 flip(1, -1, 1);
    const glm::dvec3 offset(0, -2 * height, 0);
    const Camera camera{.eye = main.eye() + offset,
                        .target = main.eye() + offset + (main.ahead() * flip),
                        .up = glm::dvec3(main.view().to_world[1]) * flip,
                        .lens = {.fov = static_cast<float>(fov), .near_plane = static_cast<float>(main.near_plane())}};
    const Viewpoint viewpoint(camera, size, main.jitter(), frame.scene.bounds, frame.picture_size);

    Mirror mirror{.view = viewpoint.view(), .eye = offset, .color = {}, .depth = {}};
    draw_aside(frame, lighting, viewpoint, "water mirror", [&](const FrameContext& aside, Lighting& its) {
        // These are of the camera's pixels, and of its place.
        its.ambience.reset();
        its.reflection_probes.clear();
        its.visibility = draw_above(aside, height, *drawing.memory);
        mirror.color = drawing.shade(aside, its);
        mirror.depth = its.visibility.depth;
    });
    return mirror;
}

} // namespace gloam::render
