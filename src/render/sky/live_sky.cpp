#include "render/sky/live_sky.h"

#include "generated/render_shaders.h"

#include <algorithm>

namespace gloam::render {
namespace {

/// Brighter than this, in cd/m2, the sky hides every star.
constexpr float starless_luminance = 100;

std::array<graph::Image, panorama_levels> blur_dome(const FrameContext& frame, const graph::Image& dome,
                                                    bool has_changed) {
    constexpr int cells_across = dome_cells;
    const auto soft = frame.graph.kept_image("soft sky", {dome_size(95, 62), gpu::Format::rgba16f});
    const graph::Image cells = frame.graph.image("sky cells", {{cells_across, cells_across}, gpu::Format::rgba32f});
    std::array<graph::Image, panorama_levels> levels{dome, soft.handle};
    const auto rough = std::span(levels).last<rough_levels>();
    std::ranges::generate(rough, [&] {
        return frame.graph.kept_image("rough sky", {dome_size(cells_across, cells_across), gpu::Format::rgba16f})
            .handle;
    });
    if (!has_changed && !soft.is_new) {
        return levels;
    }
    graph::Pass& soften = frame.graph.add_pass("sky light");
    for (const auto& [shader, result] :
         {std::pair(&shaders::soften_dome, soft.handle), std::pair(&shaders::soften_dome_cells, cells)}) {
        soften.dispatch(
            *shader, SoftenDomeParams{soften.read(dome), soften.write(result), {result.size.width, result.size.height}},
            graph::groups(result.size, ray_tile_side));
    }
    graph::Pass& blur = frame.graph.add_pass("sky light");
    BlurDomeParams params{.cells = blur.read(cells)};
    std::ranges::transform(rough, params.levels.begin(), [&](const graph::Image& level) { return blur.write(level); });
    blur.dispatch(shaders::blur_dome, params, graph::groups(rough.front().size, 1));
    return levels;
}

MoonRecord describe_moon(const FrameContext& frame) {
    const Firmament& firmament = frame.scene.firmament;
    if (!firmament.moon || !frame.settings.sky.sun_disc) {
        return {};
    }
    // By night the true moon is a white glare. It is held to where its face and phase still show.
    constexpr float true_luminance = 4500;
    constexpr float most_in_units = 30;
    constexpr float least = 0.1F;
    return {.toward = firmament.moon->toward,
            .radius = disc_radius(frame.settings.day.moon_diameter),
            .to_sun = firmament.moon->to_sun,
            .luminance = std::min(true_luminance, least + (most_in_units * firmament.unit))};
}

} // namespace

std::optional<SkyView> LiveSky::update(const FrameContext& frame, Lighting& lighting) {
    const bool has_atmosphere = frame.settings.sky.mode == SkyMode::atmosphere;
    const bool has_clouds = frame.settings.clouds.coverage > 0;
    if (!has_atmosphere && !has_clouds) {
        return std::nullopt;
    }
    SkyView sky{.stage = {.weights = lighting.sky_table,
                          .cue = lighting.visibility.candidates,
                          .clear = {.unit = frame.scene.firmament.unit}},
                .depth = lighting.visibility.depth};
    const bool has_air_changed = has_atmosphere && atmosphere_.update(frame, sky.stage);
    lighting.sky = sky.stage.clear;
    if (has_clouds) {
        sky.clouds = clouds_.update(frame, sky.stage, sky.depth);
        lighting.sky.cloud_shadows = sky.clouds->shadows;
        lighting.sky.domes = blur_dome(frame, sky.clouds->dome, sky.clouds->has_dome_changed);
    } else {
        lighting.sky.domes = blur_dome(frame, sky.stage.clear.domes->front(), has_air_changed);
    }
    return sky;
}

void draw_sky(const FrameContext& frame, const SkyView& sky, const Radiance& radiance) {
    const Firmament& firmament = frame.scene.firmament;
    const bool has_stars = sky.stage.tables && frame.settings.sky.stars && firmament.unit < starless_luminance;
    graph::Pass& pass = frame.graph.add_pass("sky");
    DrawSkyParams params{.sky = sky.stage.read(frame, pass),
                         .pre_exposure = radiance.pre_exposure.read(frame.graph, pass),
                         .view = frame.viewpoint.view(),
                         .moon = describe_moon(frame),
                         .to_stars = firmament.to_stars,
                         .has_stars = has_stars ? 1U : 0U,
                         .depth = pass.read(sky.depth),
                         .shaded = pass.read(radiance.image),
                         .color = pass.write(radiance.image),
                         .footprint = frame.footprint(),
                         .brightest = radiance.brightest};
    if (sky.clouds && sky.clouds->view) {
        params.clouds = sky.clouds->noise.read(frame, pass);
        params.cloud_color = pass.read(sky.clouds->view->color);
        params.cloud_reach = pass.read(sky.clouds->view->reach);
        params.cloud_scale = sky.clouds->view->scale;
    }
    pass.dispatch(shaders::draw_sky, params, frame.screen_tiles());
}

} // namespace gloam::render
