#include "render/sky/sky.h"

#include "generated/render_shaders.h"
#include "render/sky/equirect.h"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <numbers>

namespace gloam::render {
namespace {

/// A white surface's luminance for each lux of a sun, taken to be 60 degrees from its normal.
constexpr double white_per_lux = 0.5 / std::numbers::pi;

/// Authors who add no lights tune emission in viewers where 1 is white, so the day is dimmed to match.
float add_default_sun(FrameScene& scene) {
    const Sun sun{.direction = glm::normalize(vec3(-0.35F, -1, -0.22F)), .color = {1, 0.95F, 0.88F}};
    const auto dimming = static_cast<float>(scene.has_faint_emission ? 0.5 / (sun.lux * white_per_lux) : 1);
    scene.suns.emplace_back(sun).lux *= dimming;
    return dimming;
}

void add_panorama(FrameScene& scene, const SkySettings& sky, const Panorama& panorama) {
    const float angle = glm::radians(sky.hdri_rotation);
    scene.sky = panorama.record();
    scene.sky.panorama_turn = {std::cos(angle), std::sin(angle)};
    scene.sky.panorama_scale = sky.hdri_scale;
    if (panorama.sun() && sky.lighting) {
        Sun& sun = scene.suns.emplace_back(*panorama.sun());
        sun.direction = glm::angleAxis(angle, vec3(0, 1, 0)) * sun.direction;
        sun.lux *= sky.hdri_scale;
        scene.has_panorama_sun = true;
    }
}

} // namespace

void add_sky(FrameScene& scene, const Settings& settings, const Panorama* panorama) {
    const SkySettings& sky = settings.sky;
    if (panorama != nullptr) {
        add_panorama(scene, sky, *panorama);
    } else if (sky.mode == SkyMode::uniform) {
        scene.sky = {.zenith = sky.color, .horizon = sky.color, .ground = sky.color};
    } else if (sky.mode == SkyMode::gradient) {
        const bool needs_sun = sky.default_sun && scene.suns.empty() && scene.light_count == 0;
        const float dimming = needs_sun ? add_default_sun(scene) : 1;
        scene.sky = {.zenith = sky.color * dimming,
                     .horizon = sky.horizon * dimming,
                     .ground = sky.horizon * sky.ground * dimming};
    }

    double white = luminance_of(settings.lights.ambient + ((scene.sky.zenith + scene.sky.horizon) / 2.0F));
    white += panorama != nullptr ? panorama->mean() * sky.hdri_scale : 0;
    for (const Sun& sun : scene.suns) {
        white += luminance_of(sun.color) * sun.lux * white_per_lux;
    }
    scene.record.unlit_luminance = white > 0 ? static_cast<float>(white) : 1;
}

graph::Image sky_table(const FrameContext& frame) {
    return frame.table("sky table", shaders::blur_sky);
}

} // namespace gloam::render
