#include "render/sky/sky.h"

#include "generated/render_shaders.h"
#include "render/sky/air.h"
#include "render/sky/day.h"
#include "render/sky/equirect.h"
#include "render/sky/fingerprint.h"
#include "render/sky/params.h"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <limits>
#include <numbers>

namespace gloam::render {
namespace {

/// A white surface's luminance for each lux of a sun, taken to be 60 degrees from its normal.
constexpr double white_per_lux = 0.5 / std::numbers::pi;

vec3 default_sun_direction() {
    return glm::normalize(vec3(-0.35F, -1, -0.22F));
}

/// Authors who add no lights tune emission in viewers where 1 is white, so the day is dimmed to match.
float add_default_sun(FrameScene& scene) {
    const Sun sun{.direction = default_sun_direction(), .color = {1, 0.95F, 0.88F}};
    const auto dimming = static_cast<float>(scene.has_faint_emission ? 0.5 / (sun.lux * white_per_lux) : 1);
    scene.suns.emplace_back(sun).lux *= dimming;
    return dimming;
}

void add_panorama(FrameScene& scene, const Settings& settings, const Panorama& panorama) {
    const SkySettings& sky = settings.sky;
    const float angle = glm::radians(sky.hdri_rotation);
    scene.sky = panorama.record();
    scene.sky.panorama_turn = {std::cos(angle), std::sin(angle)};
    scene.sky.panorama_scale = sky.hdri_scale;
    if (settings.day.hour) {
        scene.sky.backdrop = scene.sky.panorama[0];
    } else if (panorama.sun() && sky.lighting) {
        Sun& sun = scene.suns.emplace_back(*panorama.sun());
        sun.direction = glm::angleAxis(angle, vec3(0, 1, 0)) * sun.direction;
        sun.lux *= sky.hdri_scale;
        scene.has_panorama_sun = true;
    }
}

double lux_of(const Sun& sun) {
    return luminance_of(sun.color) * sun.lux;
}

/// What the air makes of these lights, with its own glow: the mean luminance of a clear sky, roughly.
double skylight(const std::vector<Sun>& lights) {
    double sum = luminance_of(night_glow);
    for (const Sun& light : lights) {
        sum += lux_of(light) * skylight_per_lux(-light.direction.y) / std::numbers::pi;
    }
    return sum;
}

/// Those of the lights that reach the ground, as they do.
std::vector<Sun> through_air(std::vector<Sun> lights, float haze) {
    for (Sun& light : lights) {
        const vec3 passed = ground_transmittance(-light.direction.y, haze);
        light.color *= passed / std::max(passed.r, std::numeric_limits<float>::min());
        light.lux *= passed.r;
    }
    std::erase_if(lights, [](const Sun& light) { return lux_of(light) <= 0; });
    return lights;
}

/// Lights the firmament and the scene. The moon joins each while it is still far too faint to be noticed.
void add_day(FrameScene& scene, const Day& day, float haze) {
    constexpr float deep_night = -0.4F;
    const float sun_height = -day.sun.direction.y;
    std::vector<Sun>& lights = scene.firmament.lights;
    if (sun_height > deep_night) {
        lights.push_back(day.sun);
    }
    const bool has_moon = sun_height < -0.01F && -day.moon.direction.y > deep_night;
    if (has_moon) {
        lights.push_back(day.moon);
    }
    scene.suns = through_air(lights, haze);
    if (has_moon) {
        lights.back().angular_diameter = 0; // it is drawn with its phase
    }
    scene.firmament.moon = {.toward = -day.moon.direction, .to_sun = -day.sun.direction};
}

/// Returns its mean luminance, roughly.
double add_atmosphere(FrameScene& scene, const Settings& settings) {
    Firmament& firmament = scene.firmament;
    if (!settings.day.hour) {
        if (settings.sky.default_sun && scene.suns.empty()) {
            scene.suns.push_back({.direction = default_sun_direction(), .lux = sun_lux});
        }
        firmament.lights = scene.suns;
        scene.suns = through_air(firmament.lights, settings.sky.haze);
    }
    // The GPU draws the real one. This tells the CPU how bright it is.
    const vec3 mean(static_cast<float>(skylight(firmament.lights)));
    scene.sky = {.zenith = mean, .horizon = mean, .ground = mean * settings.sky.ground};
    return mean.g;
}

/// Likewise. It dims with the day, if there is one.
double add_plain_sky(FrameScene& scene, const Settings& settings, const Panorama* panorama) {
    const SkySettings& sky = settings.sky;
    const bool has_day = settings.day.hour.has_value();
    float dimming =
        has_day ? static_cast<float>(skylight(scene.firmament.lights) / skylight({Sun{.lux = sun_lux}})) : 1;
    if (panorama != nullptr) {
        add_panorama(scene, settings, *panorama);
        scene.sky.panorama_scale *= dimming;
    } else if (sky.mode == SkyMode::uniform) {
        scene.sky = {.zenith = sky.color * dimming, .horizon = sky.color * dimming, .ground = sky.color * dimming};
    } else if (sky.mode == SkyMode::gradient) {
        if (sky.default_sun && !has_day && scene.suns.empty() && scene.light_count == 0) {
            dimming = add_default_sun(scene);
        }
        scene.sky = {.zenith = sky.color * dimming,
                     .horizon = sky.horizon * dimming,
                     .ground = sky.horizon * sky.ground * dimming};
    }
    scene.firmament.lights = scene.suns;
    scene.firmament.moon.reset();
    if (scene.has_panorama_sun) {
        scene.firmament.lights.back().angular_diameter = 0;
    }
    return panorama != nullptr ? panorama->mean() * scene.sky.panorama_scale
                               : luminance_of((scene.sky.zenith + scene.sky.horizon) / 2.0F);
}

void take_fingerprints(FrameScene& scene, const Settings& settings, const glm::dvec3& eye) {
    const SkySettings& sky = settings.sky;
    const CloudSettings& clouds = settings.clouds;
    scene.firmament.style = fingerprint(sky.mode, sky.color, sky.horizon, sky.ground, hash_value(sky.hdri),
                                        sky.hdri_scale, sky.hdri_rotation, sky.hdri_sun, sky.haze, clouds.coverage,
                                        clouds.height, clouds.thickness, clouds.density, clouds.seed, clouds.shadows);
    // The sky's light hardly changes within this many metres.
    constexpr double stride = 50;
    scene.sky_state = fingerprint(scene.firmament.style, std::floor((eye.y / stride) + 0.5));
    if (clouds.coverage > 0) {
        scene.sky_state = fingerprint(scene.sky_state, glm::floor((eye / stride) + 0.5), scene.firmament.cloud_drift);
    }
    for (const Sun& light : scene.firmament.lights) {
        scene.sky_state = fingerprint(scene.sky_state, light.direction, light.color, light.lux);
    }
}

} // namespace

void add_sky(FrameScene& scene, const Settings& settings, const Panorama* panorama, const detail::SkyProgress& progress,
             const glm::dvec3& eye) {
    const Day day = day_at(settings.day, progress.day_seconds);
    scene.firmament.cloud_drift = progress.cloud_drift;
    scene.firmament.to_stars = day.to_stars;
    if (settings.day.hour) {
        add_day(scene, day, settings.sky.haze);
    }
    const bool has_atmosphere = settings.sky.mode == SkyMode::atmosphere;
    double white = has_atmosphere ? add_atmosphere(scene, settings) : add_plain_sky(scene, settings, panorama);
    for (const Sun& sun : scene.suns) {
        white += lux_of(sun) * white_per_lux;
    }
    scene.firmament.unit = white > 1e-20 ? static_cast<float>(white) : 1;
    white += luminance_of(settings.lights.ambient);
    scene.record.unlit_luminance = white > 0 ? static_cast<float>(white) : 1;
    if (has_atmosphere || settings.clouds.coverage > 0) {
        take_fingerprints(scene, settings, eye);
    }
}

graph::Image sky_table(const FrameContext& frame) {
    return frame.table("sky table", shaders::blur_sky);
}

} // namespace gloam::render
