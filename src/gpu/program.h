#pragma once

#include "gpu/handles.h"
#include "gpu/image_info.h"

#include <compare>
#include <optional>

namespace gloam::gpu {

/// What a pipeline is made from: a compute shader, or else a vertex shader that draws a list of
/// triangles, unculled, into reversed depth, where the later of two at one depth wins.
struct Program {
    const Shader* compute = nullptr;
    const Shader* vertex = nullptr;
    const Shader* fragment = nullptr;
    std::optional<Format> color{};

    auto operator<=>(const Program&) const = default;
};

} // namespace gloam::gpu
