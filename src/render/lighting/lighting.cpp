#include "render/lighting/lighting.h"

#include "generated/render_shaders.h"
#include "render/lighting/params.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

/// One dispatch has a group for each 32 of them.
constexpr uint max_lights = 1U << 20U;

ClusterGrid make_cluster_grid(const FrameContext& frame) {
    const double far = std::max(frame.viewpoint.farthest(frame.scene.bounds), 1e-6);
    const double near = std::clamp(frame.viewpoint.nearest(frame.scene.bounds), far / 4096, far / 2);
    const double slices_per_doubling = slice_count / std::log2(far / near);
    return {.tiles = frame.screen_tiles(),
            .slice_terms = {slices_per_doubling, -slices_per_doubling * std::log2(near)},
            .light_count = frame.scene.light_count,
            .words = graph::groups(frame.scene.light_count, 32).x};
}

const gpu::Shader& shade_shader(const FrameContext& frame, const Lighting& lighting, bool is_deferred) {
    if (!frame.settings.lights.clustering) {
        return is_deferred ? shaders::shade_layered_every_light : shaders::shade_forward_every_light;
    }
    if (!is_deferred) {
        return shaders::shade_forward;
    }
    const bool has_layers = frame.scene.has(is_layered);
    if (!lighting.lamps) {
        return has_layers ? shaders::shade_layered : shaders::shade;
    }
    if (lighting.lamps->traced.empty()) {
        return has_layers ? shaders::shade_layered_simple_lamps : shaders::shade_simple_lamps;
    }
    return has_layers ? shaders::shade_layered_lamp_shadows : shaders::shade_lamp_shadows;
}

/// What shading leaves for the pass that refines the lamps' shadows.
struct DeferredLamps {
    graph::Image bits;
    graph::Image backlight;
};

void refine_lamps(const FrameContext& frame, const Lighting& lighting, const GBuffer& gbuffer,
                  const DeferredLamps& deferred, const Radiance& radiance) {
    const std::span<const uint> slots = lighting.lamps->slots;
    graph::Pass& pass = frame.graph.add_pass("shade");
    pass.dispatch(frame.scene.has(is_layered) ? shaders::refine_lamps_layered : shaders::refine_lamps,
                  RefineLampsParams{.view = frame.viewpoint.view(),
                                    .lighting = lighting.read(frame, pass),
                                    .pre_exposure = radiance.pre_exposure.read(frame.graph, pass),
                                    .lamp_slots = frame.graph.constants(slots),
                                    .gbuffer = gbuffer.read(pass),
                                    .deferred_lamps = pass.read(deferred.bits),
                                    .backlight = pass.read(deferred.backlight),
                                    .shaded = pass.read(radiance.image),
                                    .color = pass.write(radiance.image),
                                    .lamp_count = gpu::count_of(slots),
                                    .brightest = radiance.brightest},
                  graph::groups(frame.size, refined_group_side));
}

} // namespace

Clusters cluster_lights(const FrameContext& frame, const std::optional<LampShadows>& lamps) {
    const ClusterGrid grid = make_cluster_grid(frame);
    if (grid.light_count > max_lights) {
        throw Error(
            fmt::format("too many point and spot lights: {}, where the limit is {}", grid.light_count, max_lights));
    }
    const std::size_t slabs = grid.tiles.x + grid.tiles.y + slice_count;
    const Clusters clusters{.grid = grid,
                            .masks = frame.graph.buffer<uint>("light masks", slabs * grid.words),
                            .lights = frame.graph.buffer<PlacedLight>("placed lights", grid.light_count),
                            .lamps = frame.graph.buffer<uint>("lamps of lights", grid.light_count),
                            .spheres = frame.graph.buffer<vec4>("light spheres", grid.light_count)};
    if (grid.light_count == 0) {
        return clusters;
    }
    const std::span<const uint> slots = lamps ? std::span(lamps->slots) : std::span<const uint>();
    const std::span<const uint> traced = lamps ? std::span(lamps->traced) : std::span<const uint>();
    graph::Pass& place = frame.graph.add_pass("cluster lights");
    place.dispatch(shaders::place_lights,
                   PlaceLightsParams{.view = frame.viewpoint.view(),
                                     .eye = frame.scene.record.eye,
                                     .records = frame.scene.lights,
                                     .lamp_slots = frame.graph.constants(slots),
                                     .traced_slots = frame.graph.constants(traced),
                                     .lights = place.write(clusters.lights),
                                     .lamps = place.write(clusters.lamps),
                                     .spheres = place.write(clusters.spheres),
                                     .count = grid.light_count,
                                     .lamp_count = gpu::count_of(slots),
                                     .traced_count = gpu::count_of(traced),
                                     .negligible_lux = frame.negligible_lux()},
                   graph::groups(grid.light_count, lights_per_group));
    graph::Pass& assign = frame.graph.add_pass("cluster lights");
    assign.dispatch(
        shaders::assign_lights,
        AssignLightsParams{frame.viewpoint.view(), grid, assign.read(clusters.spheres), assign.write(clusters.masks)},
        uvec3(grid.words, graph::groups(slabs, slabs_per_group).x, 1));
    return clusters;
}

Radiance shade(const FrameContext& frame, const Lighting& lighting, const std::optional<GBuffer>& gbuffer,
               const std::optional<Exposure>& pre_exposure, const std::optional<BinnedDecals>& decals) {
    constexpr float largest_half = 65'000;
    const Radiance result =
        pre_exposure ? Radiance{frame.screen_image("radiance", gpu::Format::rgba16f), *pre_exposure, largest_half}
                     : Radiance{frame.screen_image("radiance", gpu::Format::rgba32f), {}};
    const Visibility& visibility = lighting.visibility;
    graph::Pass& pass = frame.graph.add_pass("shade");
    ShadeParams params{.view = frame.viewpoint.view(),
                       .lighting = lighting.read(frame, pass),
                       .pre_exposure = result.pre_exposure.read(frame.graph, pass),
                       .scene = frame.scene.record,
                       .candidates = pass.read(visibility.candidates),
                       .ids = pass.read(visibility.ids),
                       .gbuffer = gbuffer ? gbuffer->read(pass) : GBufferReader{pass.read(visibility.depth)},
                       .instances = frame.scene.standard_opaque_instances(),
                       .color = pass.write(result.image),
                       .footprint = frame.footprint(),
                       .brightest = result.brightest,
                       .decals = decals && !gbuffer ? decals->read(pass) : DecalReader{}};
    std::optional<DeferredLamps> deferred;
    if (gbuffer && frame.settings.lights.clustering && lighting.lamps && lighting.lamps->atlas) {
        deferred = {frame.screen_image("deferred lamps", gpu::Format::r32ui),
                    frame.screen_image("backlight", gpu::Format::r32f)};
        params.deferred_lamps = pass.write(deferred->bits);
        params.backlight = pass.write(deferred->backlight);
    }
    const gpu::Shader& shader = shade_shader(frame, lighting, gbuffer.has_value());
    pass.dispatch(shader, params, frame.screen_tiles());
    for (const Bin& bin : frame.scene.bins) {
        if (!gbuffer && bin.has_users_opaque_instances()) {
            params.instances = bin.instances;
            pass.dispatch(bin.shader(shader), params, frame.screen_tiles());
        }
    }
    if (deferred) {
        refine_lamps(frame, lighting, *gbuffer, *deferred, result);
    }
    return result;
}

graph::Image brdf_table(const FrameContext& frame) {
    return frame.table("BRDF table", shaders::integrate_brdf);
}

} // namespace gloam::render
