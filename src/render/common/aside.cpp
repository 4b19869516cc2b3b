#include "render/common/aside.h"

#include "render/scene/split_position.h"

#include <fmt/format.h>

#include <algorithm>

namespace gloam::render {
namespace {

/// Small pictures show little of soft shadows.
Settings cheaper(Settings settings, int resolution) {
    settings.raster.occlusion = false;
    settings.shadows.cascades = std::min(settings.shadows.cascades, 2);
    settings.shadows.resolution = std::clamp(2 * resolution, 64, settings.shadows.resolution.value_or(2048));
    settings.shadows.filter = ShadowFilter::pcf;
    settings.shadows.contact = false;
    return settings;
}

/// The lamps' maps hold only what the camera needs, so here their shadows are rays through the voxels.
std::optional<LampShadows> traced_lamps(const FrameContext& frame, const Lighting& lighting) {
    if (!lighting.voxels || !frame.settings.shadows.enabled || frame.scene.lamps.empty()) {
        return std::nullopt;
    }
    LampShadows shadows;
    for (const Lamp& lamp : frame.scene.lamps) {
        shadows.traced.push_back(lamp.slot);
    }
    std::ranges::sort(shadows.traced);
    return shadows;
}

} // namespace

void draw_aside(const FrameContext& main, Lighting lighting, const Viewpoint& viewpoint, const std::string& name,
                const std::function<void(const FrameContext&, Lighting&)>& draw) {
    const Size size{viewpoint.view().size.x, viewpoint.view().size.y};
    const Settings settings = cheaper(main.settings, size.height);
    FrameScene scene = main.scene;
    scene.record.eye = split(viewpoint.eye());
    scene.record.ahead = viewpoint.ahead();
    lighting.move_eye(viewpoint.eye() - main.viewpoint.eye());
    lighting.lamps = traced_lamps(main, lighting);

    // As a still it has no past, and gathers enough light for one frame.
    constexpr int share_of_rays = 4;
    const FrameContext frame{.graph = main.graph,
                             .adapter = main.adapter,
                             .settings = settings,
                             .scene = scene,
                             .viewpoint = viewpoint,
                             .size = size,
                             .samples = main.is_still ? 1 : share_of_rays,
                             .is_still = true,
                             .time = main.time};
    main.graph.add_aside(name, fmt::format("{} of {}", name, size.height), [&] { draw(frame, lighting); });
}

} // namespace gloam::render
