#pragma once

// The scene's light, as the passes that shade receive it.

#include "render/common/frame_context.h"
#include "render/common/lights.h"

namespace gloam::render {

struct Clusters {
    ClusterGrid grid;
    graph::Buffer<uint> masks;
    graph::Buffer<PlacedLight> lights;
    graph::Buffer<vec4> spheres;

    [[nodiscard]] ClusterReader read(graph::Pass& pass) const;
};

struct SunShadow {
    ShadowRecord record; ///< Without its maps.
    graph::Image maps;
    std::optional<graph::Image> mask{}; ///< How much of the sun each pixel of the G-buffer sees.

    [[nodiscard]] ShadowRecord read(graph::Pass& pass) const;
};
/// One for each of the scene's suns.
using SunShadows = std::vector<std::optional<SunShadow>>;

struct Lighting {
    Clusters clusters;
    SunShadows shadows;
    graph::Image sky_table;
    graph::Image brdf_table;

    [[nodiscard]] LightingRecord read(const FrameContext& frame, graph::Pass& pass) const;
};

} // namespace gloam::render
