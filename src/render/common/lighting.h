#pragma once

// The scene's light, as the passes that shade receive it.

#include "render/common/frame_context.h"
#include "render/common/lights.h"
#include "render/common/sky_images.h"
#include "render/common/voxel_scene.h"

namespace gloam::render {

struct Clusters {
    ClusterGrid grid;
    graph::Buffer<uint> masks;
    graph::Buffer<PlacedLight> lights;
    graph::Buffer<uint> lamps;
    graph::Buffer<vec4> spheres;

    [[nodiscard]] ClusterReader read(graph::Pass& pass) const;
};

/// Where one shadow map lies in its image.
struct ShadowMapPlace {
    ivec2 origin;
    int resolution;
    ivec4 drawn;              ///< The corners of the part that holds anything, from the origin.
    float depth_at_reach = 0; ///< 0 for a sun's.
};

struct SunShadow {
    ShadowRecord record; ///< Without its maps.
    graph::Image maps;
    std::vector<ShadowMapPlace> places;
    std::optional<graph::Image> mask{}; ///< How much of the sun each pixel of the G-buffer sees.

    [[nodiscard]] ShadowRecord read(graph::Pass& pass) const;
};
/// One for each of the scene's suns.
using SunShadows = std::vector<std::optional<SunShadow>>;

struct LampShadows {
    std::optional<graph::Image> atlas{};
    READS(LampRecord) records {};
    std::vector<uint> slots{};  ///< Of each record's light, rising.
    std::vector<uint> traced{}; ///< Of the lights whose shadows are rays through the voxels, rising.
    std::vector<ShadowMapPlace> maps{};
};

struct Fog {
    FogRecord record; ///< Without its images.
    std::optional<graph::Image> sums{};
    std::optional<graph::Image> volume_sums{};

    [[nodiscard]] FogRecord read(graph::Pass& pass) const;
};

ShadowStyle shadow_style(const FrameContext& frame, const Visibility& visibility, graph::Pass& pass);

struct ProbePictures {
    ReflectionProbeRecord record; ///< Without its texels.
    graph::Buffer<uvec2> texels;
};

struct Lighting {
    Visibility visibility;
    Clusters clusters{};
    SunShadows shadows{};
    std::optional<LampShadows> lamps{};
    graph::Image sky_table;
    graph::Image brdf_table;
    SkyImages sky{};
    std::optional<Fog> fog{};
    // What GI adds.
    std::optional<Voxels> voxels{};
    std::optional<Probes> probes{};
    std::optional<graph::Image> ambience{};
    std::vector<ProbePictures> reflection_probes{};

    /// Makes what is fixed in the world relative to an eye this far from the present one.
    void move_eye(const vec3& offset);
    [[nodiscard]] SkyRecord indirect_sky(const FrameContext& frame, graph::Pass& pass) const;
    /// Without the camera's depth, shadow maps and air, so that the pass need not wait for those.
    [[nodiscard]] LightingRecord read_world(const FrameContext& frame, graph::Pass& pass) const;
    [[nodiscard]] LightingRecord read(const FrameContext& frame, graph::Pass& pass) const;
};

} // namespace gloam::render
