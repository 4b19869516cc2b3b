#include "render/shadows/atlas.h"

#include <algorithm>
#include <array>

namespace gloam::render {
namespace {

/// Of the square twice as wide that holds the tile.
std::array<std::tuple<int, int, int>, 4> quarters_around(const Atlas::Tile& tile) {
    const int side = tile.side;
    const glm::ivec2 first = tile.origin / (2 * side) * (2 * side);
    return {{{side, first.y, first.x},
             {side, first.y, first.x + side},
             {side, first.y + side, first.x},
             {side, first.y + side, first.x + side}}};
}

} // namespace

std::optional<Atlas::Tile> Atlas::take(int side) {
    const auto smallest = free_.lower_bound({side, 0, 0});
    if (smallest == free_.end()) {
        return std::nullopt;
    }
    const auto [free_side, y, x] = free_.extract(smallest).value();
    Tile tile{{x, y}, free_side};
    while (tile.side > side) {
        tile.side /= 2;
        const auto quarters = quarters_around(tile);
        free_.insert(quarters.begin() + 1, quarters.end());
    }
    return tile;
}

void Atlas::give_back(Tile tile) {
    free_.emplace(tile.side, tile.origin.y, tile.origin.x);
    const auto quarters = quarters_around(tile);
    if (std::ranges::all_of(quarters, [this](const auto& quarter) { return free_.contains(quarter); })) {
        for (const auto& quarter : quarters) {
            free_.erase(quarter);
        }
        give_back({{std::get<2>(quarters[0]), std::get<1>(quarters[0])}, 2 * tile.side});
    }
}

} // namespace gloam::render
