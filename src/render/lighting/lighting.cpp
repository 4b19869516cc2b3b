#include "render/lighting/lighting.h"

#include "generated/render_shaders.h"
#include "render/lighting/params.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gloam::render {
namespace {

/// One dispatch has a group for each 32 of them.
constexpr uint max_lights = 1U << 20U;

/// Together, the lights that have no range leave out 0.5% of the light that is everywhere.
float negligible_lux(const FrameContext& frame, const Sky& sky) {
    const SkyRecord& colors = sky.colors;
    vec3 everywhere = frame.settings.lights.ambient;
    if (frame.settings.sky.lighting) {
        everywhere += glm::min(colors.zenith, glm::min(colors.horizon, colors.ground));
    }
    const float lux = std::numbers::pi_v<float> * std::min({everywhere.r, everywhere.g, everywhere.b});
    return 0.005F * lux / static_cast<float>(std::max(frame.scene.rangeless_light_count, 1U));
}

ClusterGrid make_grid(const FrameContext& frame) {
    const double far = std::max(frame.viewpoint.farthest(frame.scene.bounds), 1e-6);
    const double near = std::clamp(frame.viewpoint.nearest(frame.scene.bounds), far / 4096, far / 2);
    const double slices_per_doubling = slice_count / std::log2(far / near);
    return {.tiles = frame.screen_tiles(),
            .slice_terms = {slices_per_doubling, -slices_per_doubling * std::log2(near)},
            .light_count = frame.scene.light_count,
            .words = graph::groups(frame.scene.light_count, 32).x};
}

} // namespace

Clusters cluster_lights(const FrameContext& frame, const Sky& sky) {
    const ClusterGrid grid = make_grid(frame);
    if (grid.light_count > max_lights) {
        throw Error(
            fmt::format("too many point and spot lights: {}, where the limit is {}", grid.light_count, max_lights));
    }
    const std::size_t slabs = grid.tiles.x + grid.tiles.y + slice_count;
    const Clusters clusters{.grid = grid,
                            .masks = frame.graph.buffer<uint>("light masks", slabs * grid.words),
                            .lights = frame.graph.buffer<PlacedLight>("placed lights", grid.light_count),
                            .spheres = frame.graph.buffer<vec4>("light spheres", grid.light_count)};
    if (grid.light_count == 0) {
        return clusters;
    }
    graph::Pass& place = frame.graph.add_pass("cluster lights");
    place.dispatch(shaders::place_lights,
                   PlaceLightsParams{.view = frame.viewpoint.view(),
                                     .eye = frame.scene.record.eye,
                                     .records = frame.scene.lights,
                                     .lights = place.write(clusters.lights),
                                     .spheres = place.write(clusters.spheres),
                                     .count = grid.light_count,
                                     .negligible_lux = negligible_lux(frame, sky)},
                   graph::groups(grid.light_count, lights_per_group));
    graph::Pass& assign = frame.graph.add_pass("cluster lights");
    assign.dispatch(
        shaders::assign_lights,
        AssignLightsParams{frame.viewpoint.view(), grid, assign.read(clusters.spheres), assign.write(clusters.masks)},
        uvec3(grid.words, graph::groups(slabs, slabs_per_group).x, 1));
    return clusters;
}

Radiance shade(const FrameContext& frame, const GBuffer& gbuffer, const LightSources& sources,
               const std::optional<Exposure>& pre_exposure) {
    const Settings& settings = frame.settings;
    const graph::Image brdf_table = frame.table("BRDF table", shaders::integrate_brdf);
    const Radiance result{frame.screen_image("radiance", pre_exposure ? gpu::Format::rgba16f : gpu::Format::rgba32f),
                          pre_exposure.value_or(Exposure{})};
    const bool has_sky = settings.sky.mode != SkyMode::none;

    graph::Pass& pass = frame.graph.add_pass("shade");
    std::vector<SunRecord> suns;
    for (const Sun& sun : frame.scene.suns) {
        const std::optional<SunShadow>& shadow = sources.shadows[suns.size()];
        const float disc_radius = 2 * std::sin(glm::radians(sun.angular_diameter) / 4);
        suns.push_back({.to_sun = -sun.direction,
                        .shadow_mask = shadow ? pass.read(shadow->mask) : SampledImage{},
                        .illuminance = sun.color * sun.lux,
                        .disc_radius = has_sky && settings.sky.sun_disc ? disc_radius : 0});
    }
    pass.dispatch(settings.lights.clustering ? shaders::shade : shaders::shade_every_light,
                  ShadeParams{.view = frame.viewpoint.view(),
                              .clusters = sources.clusters.read(pass),
                              .suns = frame.graph.constants<SunRecord>(suns),
                              .pre_exposure = result.pre_exposure.read(frame.graph, pass),
                              .gbuffer = gbuffer.read(pass),
                              .sky = sources.sky.read(pass),
                              .ambient = settings.lights.ambient,
                              .brdf_table = pass.read(brdf_table),
                              .color = pass.write(result.image),
                              .sun_count = gpu::count_of(suns),
                              .sky_lights = has_sky && settings.sky.lighting ? 1U : 0U,
                              .multiscatter = settings.material.multiscatter ? 1U : 0U,
                              .brightest = pre_exposure ? 65'000.0F : 1e30F},
                  frame.screen_tiles());
    return result;
}

} // namespace gloam::render
