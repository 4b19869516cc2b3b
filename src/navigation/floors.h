#pragma once

// The first half of making a tile: from triangles to the cells where a walker has room to stand. The idea of solid
// spans in columns is that of Mononen's Recast.

#include "navigation/profile.h"
#include "navigation/solids.h"

#include <array>
#include <span>
#include <vector>

namespace gloam::navigation {

/// Sides are numbered -X, +X, -Z, +Z.
inline constexpr int side_count = 4;

/// One cell of one storey.
struct Floor {
    static constexpr int none = -1;

    double height = 0;
    double ceiling = 0;
    glm::ivec2 cell{0}; ///< From the tile's first.
    std::array<int, side_count> next{none, none, none, none};
    /// It is in the tile, and a walker's radius clear of walls and ledges.
    bool is_walkable = false;
};

/// Row by row.
std::vector<Floor> find_floors(const Profile& profile, const glm::ivec2& tile, std::span<const Solid* const> solids,
                               std::span<const detail::Basin> basins);

} // namespace gloam::navigation
