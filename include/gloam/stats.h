#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gloam {

/// The milliseconds that one pass took on the GPU.
struct PassTime {
    std::string name;
    double gpu_ms = 0;
};

/// Of the point and spot lights that cast shadows and reach the view.
struct LampShadowStats {
    std::uint64_t shadowed = 0;   ///< Those with a place in the atlas.
    std::uint64_t reduced = 0;    ///< Of those, the ones that a full atlas gave smaller maps.
    std::uint64_t dropped = 0;    ///< Those that got no place, and shine without shadows.
    std::uint64_t maps_drawn = 0; ///< In this frame; a point light has up to six.
};

/// Measurements of one frame.
struct FrameStats {
    double cpu_ms = 0;                  ///< From the start of the draw until it was submitted.
    double gpu_ms = 0;                  ///< From the first pass's start to the last one's end.
    std::vector<PassTime> passes{};     ///< In order; passes of one name are summed. See `debug.overlap`.
    double gpu_memory_mb = 0;           ///< All of the engine's buffers and images, in MiB.
    std::uint64_t instances = 0;        ///< Of meshes, before culling.
    std::uint64_t triangles = 0;        ///< Of all instances, before culling.
    std::uint64_t lights = 0;           ///< With the suns.
    std::uint64_t visible_meshlets = 0; ///< Left in the camera's view after culling.
    std::uint64_t uploaded_bytes = 0;   ///< Of changes to the scene.
    LampShadowStats lamp_shadows{};
    std::uint64_t bricks_voxelized = 0; ///< In this frame; each is 4x4x4 voxels.
    /// That the engine's frames have had to compile, in all. See `Engine::prepare_pipelines`.
    std::uint64_t late_pipelines = 0;
};

} // namespace gloam
