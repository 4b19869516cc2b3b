#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gloam {

struct PassTime {
    std::string name;
    double gpu_ms = 0;
};

/// Measurements of one frame.
struct FrameStats {
    double cpu_ms = 0;              ///< From the start of the draw until it was submitted.
    double gpu_ms = 0;              ///< From the first pass's start to the last one's end.
    std::vector<PassTime> passes{}; ///< In order; passes of one name are summed.
    double gpu_memory_mb = 0;       ///< All of the engine's buffers and images, in MiB.
    std::uint64_t instances = 0;
    std::uint64_t triangles = 0; ///< Of all instances, before culling.
    std::uint64_t lights = 0;
    std::uint64_t visible_meshlets = 0; ///< Left in the camera's view after culling.
};

} // namespace gloam
