#pragma once

#include <gloam/stats.h>

#include <nlohmann/json.hpp>

#include <cmath>
#include <string>

namespace gloam::cli {

using Json = nlohmann::ordered_json;

/// On one line unless `indent` is given. Names from files need not be valid UTF-8.
inline std::string json_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Drops the digits of a measurement that are only noise.
inline double rounded(double value) {
    return std::round(value * 1e4) / 1e4;
}

inline Json stats_json(const FrameStats& stats) {
    Json passes = Json::object();
    for (const PassTime& pass : stats.passes) {
        passes[pass.name] = rounded(pass.gpu_ms);
    }
    return {{"cpu_ms", rounded(stats.cpu_ms)},
            {"gpu_ms", rounded(stats.gpu_ms)},
            {"gpu_memory_mb", rounded(stats.gpu_memory_mb)},
            {"instances", stats.instances},
            {"triangles", stats.triangles},
            {"lights", stats.lights},
            {"visible_meshlets", stats.visible_meshlets},
            {"uploaded_bytes", stats.uploaded_bytes},
            {"bricks_voxelized", stats.bricks_voxelized},
            {"late_pipelines", stats.late_pipelines},
            {"lamp_shadows",
             {{"shadowed", stats.lamp_shadows.shadowed},
              {"reduced", stats.lamp_shadows.reduced},
              {"dropped", stats.lamp_shadows.dropped},
              {"maps_drawn", stats.lamp_shadows.maps_drawn}}},
            {"passes", passes}};
}

} // namespace gloam::cli
