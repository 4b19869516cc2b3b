#include "render/common/lighting.h"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace gloam::render {

ClusterReader Clusters::read(graph::Pass& pass) const {
    return {grid, pass.read(masks), pass.read(lights), pass.read(spheres)};
}

ShadowRecord SunShadow::read(graph::Pass& pass) const {
    return {record.cascades, record.to_sun, record.cascade_ends, pass.read(maps)};
}

LightingRecord Lighting::read(const FrameContext& frame, graph::Pass& pass) const {
    const Settings& settings = frame.settings;
    const bool has_sky = settings.sky.mode != SkyMode::none;
    std::vector<SunRecord> suns;
    for (const Sun& sun : frame.scene.suns) {
        const std::optional<SunShadow>& shadow = shadows[suns.size()];
        const float disc_radius = 2 * std::sin(glm::radians(sun.angular_diameter) / 4);
        suns.push_back({.shadow = shadow ? shadow->read(pass) : ShadowRecord{},
                        .to_sun = -sun.direction,
                        .shadow_mask = shadow && shadow->mask ? pass.read(*shadow->mask) : SampledImage{},
                        .illuminance = sun.color * sun.lux,
                        .disc_radius = has_sky && settings.sky.sun_disc ? disc_radius : 0});
    }
    SkyRecord sky = frame.scene.sky;
    sky.blurred_weights = pass.read(sky_table);
    return {.clusters = clusters.read(pass),
            .suns = frame.graph.constants<SunRecord>(suns),
            .sky = sky,
            .ambient = settings.lights.ambient,
            .brdf_table = pass.read(brdf_table),
            .sun_count = gpu::count_of(suns),
            .sky_lights = has_sky && settings.sky.lighting ? 1U : 0U,
            .multiscatter = settings.material.multiscatter ? 1U : 0U};
}

} // namespace gloam::render
