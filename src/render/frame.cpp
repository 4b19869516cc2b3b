#include "render/frame.h"

#include "render/debug/debug_view.h"
#include "render/lighting/lighting.h"
#include "render/post/post.h"
#include "render/raster/raster.h"
#include "render/resolve/resolve.h"
#include "render/shadows/shadows.h"
#include "render/sky/sky.h"

#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>

namespace gloam::render {

FrameImages add_frame(const FrameContext& frame, FrameMemory& memory, const std::optional<StillFrame>& still,
                      std::optional<double> seconds) {
    const ExposureMeter meter(frame, seconds);
    const Sky sky = prepare_sky(frame);
    const Clusters clusters = cluster_lights(frame, sky);
    const Visibility visibility = draw_visibility(frame, memory.view);
    const GBuffer gbuffer = resolve_materials(frame, visibility);
    const SunShadows shadows = shadow_suns(frame, gbuffer, memory.shadows);

    Radiance radiance = shade(frame, gbuffer, {sky, shadows, clusters}, still ? std::nullopt : meter.expected());
    if (still) {
        radiance = average_frames(frame, radiance, still->index);
    }
    const Exposure exposure = meter.measure(radiance);

    const graph::Image picture = frame.graph.image("picture", {frame.size, gpu::Format::rgba8, gpu::ImageUse::canvas});
    if (frame.settings.debug.view == DebugView::none) {
        tone_map(frame, radiance, exposure, picture);
    } else {
        draw_debug_view(frame, {visibility, gbuffer, shadows, clusters}, picture);
    }
    return {picture, radiance.image};
}

glm::dvec2 StillFrame::jitter() const {
    // A lattice with one sample in each column and row, spread by the golden ratio.
    std::int64_t step = std::llround(count / std::numbers::phi);
    while (std::gcd(step, count) != 1) {
        ++step;
    }
    return ((glm::dvec2(index, index * step % count) + 0.5) / static_cast<double>(count)) - 0.5;
}

} // namespace gloam::render
