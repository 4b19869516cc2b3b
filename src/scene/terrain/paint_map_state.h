#pragma once

#include "scene/terrain/grid.h"

#include <gloam/paint_map.h>

namespace gloam::detail {

/// A checked paint map.
struct PaintMapState {
    PaintMapData data;
    EditLog edits{};

    [[nodiscard]] Grid grid() const { return {data.size, data.extent / glm::vec2(data.size - 1), data.channels}; }
};

} // namespace gloam::detail
