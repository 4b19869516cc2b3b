#pragma once

#include "scene/terrain/grid.h"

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
    std::vector<glm::vec2> tile_ranges{};        ///< The least and greatest height of each.
    glm::vec2 range{0};                          ///< Of all.
    EditLog edits{};                             ///< Finer than the tiles, with the same revisions.

    [[nodiscard]] float height(int x, int z) const { return data.heights[(z * data.size.x) + x]; }
    [[nodiscard]] Grid grid() const { return {data.size, glm::vec2(data.spacing)}; }
    /// The least and greatest height in a rectangle within the grid.
    [[nodiscard]] glm::vec2 range_of(const GridRect& rect) const;
};

} // namespace gloam::detail
