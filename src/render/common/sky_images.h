#pragma once

#include "graph/pass.h"
#include "render/common/sky.h"

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace gloam::render {

/// What an atmosphere and clouds give to the passes that shade. It is empty without them.
struct SkyImages {
    /// The whole sky but for its discs and stars, from sharp to rough.
    std::optional<std::array<graph::Image, panorama_levels>> domes{};
    struct Air {
        graph::Image light;
        graph::Image transmittance;
        float strength = 1;
    };
    std::optional<Air> air{};
    /// One for each of the scene's suns, or none.
    std::vector<std::pair<CloudShadow, graph::Image>> cloud_shadows{};
    float unit = 1; ///< Of the domes and the air's light, in cd/m2.

    /// `plain` if there are no domes.
    [[nodiscard]] SkyRecord read(const SkyRecord& plain, graph::Pass& pass) const;
    [[nodiscard]] AirRecord read_air(graph::Pass& pass) const;
    [[nodiscard]] CloudShadow read_cloud_shadow(std::size_t sun, graph::Pass& pass) const;
};

} // namespace gloam::render
