#include "render/common/sky_images.h"

#include <algorithm>

namespace gloam::render {

SkyRecord SkyImages::read(const SkyRecord& plain, graph::Pass& pass) const {
    if (!domes) {
        return plain;
    }
    SkyRecord sky{.backdrop = pass.read(domes->front()), .panorama_turn = {1, 0}, .panorama_scale = unit, .is_dome = 1};
    std::ranges::transform(*domes, sky.panorama.begin(), [&](const graph::Image& dome) { return pass.read(dome); });
    return sky;
}

AirRecord SkyImages::read_air(graph::Pass& pass) const {
    return air ? AirRecord{pass.read(air->light), pass.read(air->transmittance), unit, air->strength} : AirRecord{};
}

CloudShadow SkyImages::read_cloud_shadow(std::size_t sun, graph::Pass& pass) const {
    if (sun >= cloud_shadows.size()) {
        return {};
    }
    auto [record, map] = cloud_shadows[sun];
    record.map = pass.read(map);
    return record;
}

} // namespace gloam::render
