#include "navigation/tile.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace gloam::navigation {
namespace {

/// Covers the walkable floors with rectangles, the roomiest first, as those make the fewest and the straightest paths.
class Paver {
public:
    explicit Paver(const std::vector<Floor>& floors)
        : floors_(&floors), is_free_(floors.size()), squares_(floors.size()) {
        for (int index = 0; const Floor& floor : floors) {
            if (floor.is_walkable) {
                free_.push_back(index);
                is_free_[index] = 1;
            }
            ++index;
        }
    }

    std::vector<Patch> pave(const glm::ivec2& origin) && {
        std::vector<Patch> patches;
        for (int least = tile_cells / 2; least > 0; least /= 2) {
            for (const int index : free_) {
                if (is_free_[index] != 0 && measure_square(index) >= least && grow(index, least)) {
                    patches.push_back(take(origin));
                }
            }
            std::erase_if(free_, [this](int index) { return is_free_[index] == 0; });
        }
        return patches;
    }

private:
    /// The width of the free square that ends at a floor. It may be too large beside what has just been taken.
    int measure_square(int index) {
        const auto square = [this](int at) { return at != Floor::none && is_free_[at] != 0 ? squares_[at] : 0; };
        const std::array<int, side_count>& next = (*floors_)[index].next;
        return squares_[index] = 1 + std::min({square(next[0]), square(next[2]), square((*floors_)[next[2]].next[0])});
    }

    /// False if no free square of that width ends there.
    bool grow(int index, int least) {
        low_ = high_ = (*floors_)[index].cell;
        at(low_) = index;
        for (int width = 1; width < least; ++width) {
            if (!extend(0) || !extend(2)) {
                squares_[index] = width;
                return false;
            }
        }
        for (std::array<bool, side_count> is_open{true, true, true, true}; std::ranges::count(is_open, true) > 0;) {
            for (int side = 0; side < side_count; ++side) {
                is_open[side] = is_open[side] && extend(side);
            }
        }
        return true;
    }

    /// By one line of cells, if all are free and linked.
    bool extend(int side) {
        const int axis = side / 2;
        const int along = 1 - axis;
        glm::ivec2& end = side % 2 == 0 ? low_ : high_;
        glm::ivec2 step(0);
        step[axis] = side % 2 == 0 ? -1 : 1;
        glm::ivec2 cell = low_;
        cell[axis] = end[axis];
        for (int last = Floor::none; cell[along] <= high_[along]; ++cell[along]) {
            const int next = (*floors_)[at(cell)].next[side];
            if (is_free_[next] == 0 || (last != Floor::none && (*floors_)[next].next[2 * along] != last)) {
                return false;
            }
            at(cell + step) = last = next;
        }
        end += step;
        return true;
    }

    Patch take(const glm::ivec2& origin) {
        std::vector<double> heights;
        for (int z = low_.y; z <= high_.y; ++z) {
            for (int x = low_.x; x <= high_.x; ++x) {
                is_free_[at({x, z})] = 0;
                heights.push_back((*floors_)[at({x, z})].height);
            }
        }
        const auto [bottom, top] = std::ranges::minmax(heights);
        Patch patch{
            .low = origin + low_, .high = origin + high_ + 1, .bottom = bottom, .unit = (top - bottom) / 0xffff};
        if (top - bottom > 1e-4) {
            patch.heights.resize(heights.size());
            std::ranges::transform(heights, patch.heights.begin(), [&](double height) {
                return static_cast<std::uint16_t>((height - patch.bottom) / patch.unit);
            });
        }
        for (int side = 0; side < side_count; ++side) {
            const bool is_outer = patch.edge(side) == origin[side / 2] + (side % 2 * tile_cells);
            patch.unjoined_sides |= is_outer ? 1U << side : 0;
        }
        return patch;
    }

    int& at(const glm::ivec2& cell) { return rectangle_[(cell.y * tile_cells) + cell.x]; }

    const std::vector<Floor>* floors_;
    std::vector<int> free_;
    std::vector<std::uint8_t> is_free_;
    std::vector<int> squares_;
    // The rectangle that is growing, with the floor in each of its cells.
    glm::ivec2 low_{0};
    glm::ivec2 high_{0};
    std::vector<int> rectangle_ = std::vector<int>(tile_cells * tile_cells);
};

void add_link(Patch& patch, const Link& link) {
    const auto rank = [](const Link& it) { return std::tuple(it.side, it.first); };
    patch.links.insert(std::ranges::upper_bound(patch.links, rank(link), {}, rank), link);
}

} // namespace

double Patch::height_at(const glm::dvec2& point) const {
    if (heights.empty()) {
        return bottom;
    }
    const glm::dvec2 within = glm::clamp(point - 0.5, glm::dvec2(low), glm::dvec2(high - 1)) - glm::dvec2(low);
    const glm::ivec2 first = low + glm::ivec2(within);
    const glm::ivec2 last = glm::min(first + 1, high - 1);
    const glm::dvec2 share = within - glm::dvec2(first - low);
    return glm::mix(glm::mix(height_of(first), height_of({last.x, first.y}), share.x),
                    glm::mix(height_of({first.x, last.y}), height_of(last), share.x), share.y);
}

Tile::Tile(const Profile& profile, const glm::ivec2& key, const std::vector<Floor>& floors)
    : patches(Paver(floors).pave(key * tile_cells)) {
    for (Patch& first : patches) {
        for (Patch& second : patches) {
            if (first.high.x == second.low.x) {
                join(first, second, 1, profile.climb);
            }
            if (first.high.y == second.low.y) {
                join(first, second, 3, profile.climb);
            }
        }
    }
}

void join(Patch& first, Patch& second, int side, double climb) {
    const int axis = side / 2;
    const int along = 1 - axis;
    const int end = std::min(first.high[along], second.high[along]);
    const auto is_within_step = [&](int position) {
        glm::ivec2 own(position);
        glm::ivec2 other(position);
        own[axis] = first.edge(side) - (side % 2);
        other[axis] = first.edge(side) - 1 + (side % 2);
        return std::abs(first.height_of(own) - second.height_of(other)) <= climb;
    };
    for (int position = std::max(first.low[along], second.low[along]); position < end; ++position) {
        const int start = position;
        while (position < end && is_within_step(position)) {
            ++position;
        }
        if (position > start) {
            add_link(first, {&second, side, start, position});
            add_link(second, {&first, side ^ 1, start, position});
        }
    }
}

} // namespace gloam::navigation
