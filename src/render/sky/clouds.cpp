#include "render/sky/clouds.h"

#include "generated/render_shaders.h"
#include "render/common/quality.h"
#include "render/sky/fingerprint.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

constexpr int weather_side = 512;
/// Shadows are cast as if no sun were lower than this.
constexpr float lowest_sun = 0.02F;

/// The billows rise by the wind's y, and the layer keeps its height.
glm::dvec3 drift(const CloudSettings& clouds, double seconds) {
    return glm::dvec3(clouds.wind.x, 0, clouds.wind.z) * seconds;
}

glm::dvec3 eye_among_clouds(const FrameContext& frame) {
    return frame.viewpoint.eye() - (frame.scene.firmament.cloud_drift * glm::dvec3(1, 0, 1));
}

/// The weather is spread about normally, but has fewer high values.
float threshold_for(float coverage) {
    const float odds = (1.0005F - coverage) / (coverage + 0.0005F);
    const float deviations = std::log(odds) / 1.72F;
    return deviations - 0.06F - (0.2F * glm::smoothstep(0.4F, 1.4F, deviations));
}

/// From 0 for the same lights to 1 for ones that make clouds look quite different.
float difference(const std::vector<Sun>& before, const std::vector<Sun>& now) {
    float sum = before.size() == now.size() ? 0 : 1;
    for (std::size_t index = 0; index < std::min(before.size(), now.size()); ++index) {
        const vec3 was = before[index].color * before[index].lux;
        const vec3 is = now[index].color * now[index].lux;
        sum += (50 * glm::distance(before[index].direction, now[index].direction)) +
               (5 * glm::distance(was, is) / (glm::length(was + is) + 1e-20F));
    }
    return sum;
}

/// A still of several frames is clean as it is.
CloudView settle(const FrameContext& frame, const CloudView& marched, const std::optional<graph::Image>& past_reach) {
    if (frame.samples >= 4) {
        return marched;
    }
    const Size size = marched.color.size;
    const auto settled = frame.graph.image_history("settled clouds", {size, gpu::Format::rgba16f});
    graph::Pass& pass = frame.graph.add_pass("clouds settle");
    SettleCloudsParams params{.view = frame.viewpoint.view(),
                              .color = pass.read(marched.color),
                              .reach = pass.read(marched.reach),
                              .settled = pass.write(settled.current),
                              .size = {size.width, size.height},
                              .scale = marched.scale};
    if (past_reach && frame.past && !settled.is_new) {
        params.to_past_clip =
            glm::translate(frame.to_clip_of(*frame.past), drift(frame.settings.clouds, frame.past->time - frame.time));
        params.past_color = pass.read(settled.previous);
        params.past_reach = pass.read(*past_reach);
    }
    pass.dispatch(shaders::settle_clouds, params, graph::groups(size, tile_side));
    return {settled.current, marched.reach, marched.scale};
}

} // namespace

CloudLayer CloudNoise::read(const FrameContext& frame, graph::Pass& pass) const {
    const CloudSettings& clouds = frame.settings.clouds;
    const double thickness = clouds.thickness;
    const glm::dvec3 eye = eye_among_clouds(frame) / thickness;
    const glm::dvec3 wrapped =
        glm::mod(glm::dvec3(eye.x, frame.scene.firmament.cloud_drift.y / thickness, eye.z), double{weather_period});
    const float base = clouds.height / clouds.thickness;
    return {.weather = pass.read(weather),
            .billows = pass.read(billows),
            .eye = {wrapped.x, std::max(eye.y, 0.0) - base, wrapped.z},
            .rise = static_cast<float>(wrapped.y),
            .base = base,
            .thickness = clouds.thickness,
            .threshold = threshold_for(clouds.coverage),
            .extinction = cumulus_extinction * clouds.density * clouds.thickness};
}

CloudNoise Clouds::update_noise(const FrameContext& frame) {
    constexpr int billows_side = billow_slices_across * (billow_side + 1);
    const auto weather = frame.graph.kept_image("weather", {{weather_side, weather_side}, gpu::Format::rgba16f});
    const auto billows = frame.graph.kept_image("billows", {{billows_side, billows_side}, gpu::Format::rgba8});
    const auto fill = [&](const gpu::Shader& shader, const graph::Image& image, uint seed) {
        graph::Pass& pass = frame.graph.add_pass("clouds noise");
        pass.dispatch(shader, CloudNoiseParams{pass.write(image), image.size.width, seed},
                      graph::groups(image.size, ray_tile_side));
    };
    if (const auto seed = static_cast<uint>(frame.settings.clouds.seed); weather_.renew(weather, seed)) {
        fill(shaders::cloud_noise, weather.handle, seed);
    }
    if (billows.is_new) {
        fill(shaders::cloud_noise_billows, billows.handle, 0);
    }
    return {weather.handle, billows.handle};
}

void Clouds::add_shadows(const FrameContext& frame, CloudImages& images, graph::Pass& pass) {
    const CloudSettings& clouds = frame.settings.clouds;
    const int side = by_quality(frame.settings, 256, 384, 512);
    const CloudLayer layer = images.noise.read(frame, pass);
    const glm::dvec3 eye = eye_among_clouds(frame);
    const double period = double{weather_period} * clouds.thickness;
    shadows_.resize(frame.scene.suns.size());
    for (std::size_t index = 0; index < shadows_.size(); ++index) {
        vec3 to_sun = -frame.scene.suns[index].direction;
        to_sun = glm::normalize(vec3(to_sun.x, std::max(to_sun.y, lowest_sun), to_sun.z));
        const auto map = frame.graph.kept_image("cloud shadow", {{side, side}, gpu::Format::r32f});
        // It drifts with the clouds, so the wind alone does not change it.
        if (shadows_[index].renew(map, fingerprint(frame.scene.firmament.style, to_sun, layer.rise))) {
            pass.dispatch(shaders::cloud_shadow, CloudShadowParams{layer, to_sun, pass.write(map.handle), side},
                          graph::groups(map.handle.size, ray_tile_side));
        }
        const vec2 slope = vec2(to_sun.x, to_sun.z) / to_sun.y;
        images.shadows.emplace_back(
            CloudShadow{.scale = static_cast<float>(1 / period),
                        .offset = glm::fract((glm::dvec2(eye.x, eye.z) - (glm::dvec2(slope) * eye.y)) / period),
                        .slope = slope,
                        .layer = glm::dvec2(clouds.height, clouds.height + clouds.thickness) - eye.y,
                        .mean = 1 - mean_cloud_shade(clouds, std::min(to_sun.y, 1.0F))},
            map.handle);
    }
}

float Clouds::dome_renewal(const FrameContext& frame, const graph::Kept<graph::Image>& dome) {
    const Firmament& firmament = frame.scene.firmament;
    Past now{firmament.style, frame.scene.sky_state, eye_among_clouds(frame), firmament.lights};
    float change = 1;
    if (past_ && !dome.is_new && past_->style == now.style) {
        const double texel = 6.0 * frame.settings.clouds.height / dome.handle.size.width;
        change =
            static_cast<float>(glm::distance(past_->place, now.place) / texel) + difference(past_->lights, now.lights);
        now.frames = past_->frames;
        now.steady_frames = change == 0 && past_->state == now.state ? past_->steady_frames : 0;
    }
    const int enough = frame.is_still ? 4 : 12;
    if (now.steady_frames >= enough) {
        return 0;
    }
    now.frames = std::min(now.frames + 1, enough);
    ++now.steady_frames;
    past_ = std::move(now);
    return std::min((1 / static_cast<float>(past_->frames)) + change, 1.0F);
}

CloudImages Clouds::update(const FrameContext& frame, const SkyStage& stage, const graph::Image& depth) {
    const Settings& settings = frame.settings;
    // A mirror in a large still shows more of the dome than there is time for in real time.
    const int columns = by_quality(settings, 128, 256, frame.is_still && frame.size.width > 1000 ? 1280 : 512);
    const auto dome = frame.graph.kept_image("cloudy sky", {dome_size(columns, columns / 2), gpu::Format::rgba16f});
    const bool has_same_style = past_ && past_->style == frame.scene.firmament.style;
    const float renewal = dome_renewal(frame, dome);
    CloudImages images{.noise = update_noise(frame), .dome = dome.handle, .has_dome_changed = renewal > 0};

    MarchCloudsParams params{.view = frame.viewpoint.view(), .frame = frame.number};
    const auto march = [&](graph::Pass& pass, const gpu::Shader& shader, const graph::Image& source,
                           const graph::Image& color, float coarseness) {
        params.sky = stage.read(frame, pass);
        params.clouds = images.noise.read(frame, pass);
        params.size = {color.size.width, color.size.height};
        params.source = pass.read(source);
        params.color = pass.write(color);
        params.coarseness = coarseness;
        pass.dispatch(shader, params, graph::groups(color.size, ray_tile_side));
    };
    // The dome and the shadows each wait mostly on their longest rays, so they share a pass.
    graph::Pass& sky_pass = frame.graph.add_pass("clouds");
    if (renewal > 0) {
        params.renewal = renewal;
        march(sky_pass, shaders::march_clouds_dome, dome.handle, dome.handle, frame.is_still ? 1.5F : 3);
    }
    if (settings.clouds.shadows) {
        add_shadows(frame, images, sky_pass);
    }
    if (!frame.viewpoint.is_orthographic()) {
        params.scale = frame.is_still ? 1 : by_quality(settings, 4, 3, 2);
        const ivec2 size = (frame.viewpoint.view().size + params.scale - 1) / params.scale;
        const gpu::ImageInfo info{{size.x, size.y}, gpu::Format::rgba16f};
        const auto reach = frame.graph.image_history("cloud reach", info);
        const CloudView marched{frame.graph.image("marched clouds", info), reach.current, params.scale};
        graph::Pass& pass = frame.graph.add_pass("clouds");
        params.reach = pass.write(reach.current);
        march(pass, shaders::march_clouds, depth, marched.color,
              frame.is_still ? 1 : by_quality(settings, 2.5F, 2.0F, 1.5F));
        images.view =
            settle(frame, marched, has_same_style && !reach.is_new ? std::optional(reach.previous) : std::nullopt);
    }
    return images;
}

} // namespace gloam::render
