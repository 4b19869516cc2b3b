#include "render/water/water.h"

#include "generated/render_shaders.h"
#include "render/common/quality.h"
#include "render/water/mirror.h"
#include "render/water/waters.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

using detail::Basin;

static_assert(detail::Rings::capacity <= most_rings);

/// From a point to the box of its surface, or with `is_whole` to that of all its water.
double distance_to(const Basin& basin, const glm::dvec3& point, bool is_whole) {
    const glm::dvec3 offset = point - basin.center();
    const glm::dvec2 across = glm::abs(glm::dvec2(offset.x, offset.z) * basin.axes());
    const glm::dvec3& extent = basin.extent();
    const double rise = std::max(offset.y - basin.reach(), -offset.y - (is_whole ? extent.y : 0));
    return glm::length(glm::max(glm::dvec3(across.x - extent.x, rise, across.y - extent.z), 0.0));
}

WaterReflections choose_reflections(const Settings& settings) {
    using enum WaterReflections;
    return settings.water.reflections == automatic ? by_quality(settings, sky, screen, screen)
                                                   : settings.water.reflections;
}

/// The passes that draw water, in their order.
class WaterPasses {
public:
    WaterPasses(const FrameContext& frame, const Lighting& lighting, const Radiance& radiance,
                std::vector<const Basin*> basins)
        : frame_(&frame), lighting_(&lighting), radiance_(&radiance), basins_(std::move(basins)),
          waters_(list_waters(frame, basins_)), sightings_(frame.screen_image("water sightings", gpu::Format::r32ui)),
          depth_(frame.screen_image("depth with water", gpu::Format::r32f)),
          behind_(frame.screen_image("behind water", frame.is_still ? gpu::Format::rgba32f : gpu::Format::rgba16f)) {
        const Viewpoint& viewpoint = frame.viewpoint;
        const double to_corner = std::hypot(viewpoint.near_plane(), viewpoint.half_diagonal(viewpoint.near_plane()));
        if (std::ranges::any_of(
                basins_, [&](const Basin* basin) { return distance_to(*basin, viewpoint.eye(), true) < to_corner; })) {
            air_depth_ = frame.screen_image("depth of the air", gpu::Format::r32f);
        }
    }

    [[nodiscard]] WaterDepths trace() const {
        graph::Pass& pass = frame_->graph.add_pass("water trace");
        pass.dispatch(shaders::trace_water,
                      TraceWaterParams{.view = frame_->viewpoint.view(),
                                       .waters = waters_,
                                       .opaque_depth = pass.read(lighting_->visibility.depth),
                                       .sightings = pass.write(sightings_),
                                       .depth = pass.write(depth_),
                                       .air_depth = air_depth_ ? pass.write(*air_depth_) : StorageImage{},
                                       .near_plane = static_cast<float>(frame_->viewpoint.near_plane())},
                      half_tiles());
        return {depth_, air_depth_.value_or(depth_)};
    }

    void light_bed(const GBuffer& gbuffer) const {
        graph::Pass& pass = frame_->graph.add_pass("water bed");
        pass.dispatch(shaders::light_bed,
                      LightBedParams{.view = frame_->viewpoint.view(),
                                     .lighting = lighting_->read(*frame_, pass),
                                     .waters = waters_,
                                     .pre_exposure = radiance_->pre_exposure.read(frame_->graph, pass),
                                     .gbuffer = gbuffer.read(pass),
                                     .dry = pass.read(radiance_->image),
                                     .wet = pass.write(radiance_->image),
                                     .behind = pass.write(behind_),
                                     .brightest = radiance_->brightest},
                      frame_->screen_tiles());
    }

    /// For the water whose surface is nearest.
    void mirror(const MirrorDrawing& drawing) {
        const auto nearest = std::ranges::min_element(
            basins_, {}, [&](const Basin* basin) { return distance_to(*basin, frame_->viewpoint.eye(), false); });
        mirrored_ = static_cast<uint>(nearest - basins_.begin());
        mirror_ = draw_mirror(*frame_, *lighting_, (*nearest)->center().y, drawing);
    }

    void shade(const FogRecord& fog, bool traces_screen) const {
        const Viewpoint& viewpoint = frame_->viewpoint;
        const std::vector<RingRecord> rings = frame_->scene.waters->rings(viewpoint.eye());
        const std::optional<graph::Image> probed = lighting_->probes ? std::optional(probe()) : std::nullopt;
        graph::Pass& pass = frame_->graph.add_pass("water shade");
        ShadeWaterParams params{
            .view = viewpoint.view(),
            .lighting = lighting_->read(*frame_, pass),
            .waters = waters_,
            .pre_exposure = radiance_->pre_exposure.read(frame_->graph, pass),
            // Never null, as lavapipe may load from it.
            .rings = frame_->graph.constants<RingRecord>(rings.empty() ? std::vector<RingRecord>(1) : rings),
            .behind = {viewpoint.view(), vec3(0), 0, pass.read(behind_), pass.read(lighting_->visibility.depth)},
            .mirror = {},
            .mirrored_water = mirrored_,
            .traces_screen = traces_screen ? 1U : 0U,
            .ring_count = gpu::count_of(rings),
            .ring_lift = std::ranges::max(basins_, {}, &Basin::reach)->reach(),
            .shadowed_low = frame_->scene.bounds.min - viewpoint.eye(),
            .shadowed_high = frame_->scene.bounds.max - viewpoint.eye(),
            .sightings = pass.read(sightings_),
            .depth = pass.read(depth_),
            .probed = probed ? pass.read(*probed) : SampledImage{},
            .color = pass.write(radiance_->image),
            .footprint = frame_->footprint(),
            .near_plane = static_cast<float>(viewpoint.near_plane()),
            .brightest = radiance_->brightest};
        params.lighting.fog = fog;
        if (mirror_) {
            params.mirror = {mirror_->view, mirror_->eye, 1, pass.read(mirror_->color), pass.read(mirror_->depth)};
        }
        pass.dispatch(shaders::shade_water, params, half_tiles());
        if (air_depth_) {
            pass.dispatch(shaders::shade_submerged, params, half_tiles());
        }
    }

private:
    [[nodiscard]] graph::Image probe() const {
        const ivec2 size = graph::groups(frame_->size, probed_stride);
        const graph::Image probed = frame_->graph.image("probed water", {{size.x, size.y}, gpu::Format::rgba32ui});
        graph::Pass& pass = frame_->graph.add_pass("water probes");
        pass.dispatch(shaders::probe_water,
                      ProbeWaterParams{frame_->viewpoint.view(), lighting_->read_world(*frame_, pass), waters_,
                                       pass.read(sightings_), pass.read(depth_), pass.write(probed)},
                      graph::groups(probed.size, probed_group_side));
        return probed;
    }

    [[nodiscard]] uvec3 half_tiles() const { return frame_->screen_tiles() * uvec3(1, 2, 1); }

    const FrameContext* frame_;
    const Lighting* lighting_;
    const Radiance* radiance_;
    std::vector<const Basin*> basins_;
    WaterList waters_;
    graph::Image sightings_;
    graph::Image depth_;
    graph::Image behind_;
    std::optional<graph::Image> air_depth_;
    std::optional<Mirror> mirror_;
    uint mirrored_ = 0;
};

} // namespace

std::optional<WaterDepths> draw_water(const FrameContext& frame, const Lighting& lighting, const GBuffer& gbuffer,
                                      const Radiance& radiance, const FogRecord& fog, const MirrorDrawing& drawing) {
    std::vector<const Basin*> basins = frame.scene.waters->in_view(frame.viewpoint);
    if (basins.empty()) {
        return std::nullopt;
    }
    const WaterReflections reflections = choose_reflections(frame.settings);
    WaterPasses passes(frame, lighting, radiance, std::move(basins));
    const WaterDepths depths = passes.trace();
    passes.light_bed(gbuffer);
    if (reflections == WaterReflections::planar) {
        passes.mirror(drawing);
    }
    passes.shade(fog, reflections != WaterReflections::sky);
    return depths;
}

} // namespace gloam::render
