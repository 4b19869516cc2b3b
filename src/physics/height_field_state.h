#pragma once

#include <gloam/height_field.h>

#include <cstdint>
#include <vector>

namespace gloam::detail {

/// A checked height field. It is cut into tiles, so that an edit rebuilds only those that it touches.
struct HeightFieldState {
    static constexpr int tile_cells = 127;

    HeightFieldData data;
    glm::ivec2 tiles{0};
    std::uint64_t revision = 1;
    std::vector<std::uint64_t> tile_revisions{}; ///< The `revision` that last changed each, row by row.

    [[nodiscard]] float height(int x, int z) const { return data.heights[(z * data.size.x) + x]; }
};

} // namespace gloam::detail
