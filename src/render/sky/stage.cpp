#include "render/sky/stage.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace gloam::render {

bool Recipe::renew(const graph::Kept<graph::Image>& image, std::uint64_t ingredients) {
    return std::exchange(ingredients_, ingredients) != ingredients || image.is_new;
}

float mean_cloud_shade(const CloudSettings& clouds, float height) {
    // A low sun meets the clouds' sides too, which are about half as high as the clouds are wide.
    const float slant = std::sqrt(1 - (height * height)) / height;
    const float hidden = 1 - std::pow(1 - clouds.coverage, 1 + (slant / 2));
    const float mean_depth = clouds.thickness / (2 * height);
    return clouds.shadows ? hidden * (1 - std::exp(-cumulus_extinction * clouds.density * mean_depth)) : 0;
}

Atmosphere describe_atmosphere(const FrameContext& frame) {
    const Settings& settings = frame.settings;
    constexpr double lowest = 0.002;
    return {.haze = settings.sky.haze,
            .ground = settings.sky.ground,
            .altitude = static_cast<float>(std::clamp(frame.viewpoint.eye().y / 1000, lowest, air_height - 1.0)),
            .overcast = mean_cloud_shade(settings.clouds, 1),
            .cloud_base = settings.clouds.height / 1000};
}

ClearSky SkyStage::read(const FrameContext& frame, graph::Pass& pass) const {
    const Firmament& firmament = frame.scene.firmament;
    const bool has_discs = frame.settings.sky.sun_disc && frame.settings.sky.mode != SkyMode::none;
    // Shaders may read one more, which is black.
    std::vector<SkyLight> lights(firmament.lights.size() + 1, SkyLight{.toward = {0, 1, 0}});
    std::ranges::transform(firmament.lights, lights.begin(), [&](const Sun& light) {
        return SkyLight{.toward = -light.direction,
                        .disc_radius = has_discs ? disc_radius(light.angular_diameter) : 0,
                        .illuminance = light.color * (light.lux / firmament.unit)};
    });
    ClearSky sky{.lights = frame.graph.constants<SkyLight>(lights),
                 .light_count = gpu::count_of(firmament.lights),
                 .unit = firmament.unit,
                 .record = clear.read(frame.scene.sky, pass),
                 .atmosphere = describe_atmosphere(frame),
                 .air = clear.read_air(pass)};
    if (cue) {
        std::ignore = pass.read(*cue);
    }
    sky.record.blurred_weights = pass.read(weights);
    if (tables) {
        sky.atmosphere.transmittance = pass.read(tables->transmittance);
        sky.atmosphere.multiple = pass.read(tables->multiple);
    }
    return sky;
}

} // namespace gloam::render
