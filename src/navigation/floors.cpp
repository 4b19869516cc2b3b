#include "navigation/floors.h"

#include "navigation/columns.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace gloam::navigation {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
// Distances between cells, whose ratio is near the square root of 2.
constexpr int straight = 5;
constexpr int diagonal = 7;

/// Spans with no room between them count as one. Its top can be stood on if something level lies within a step of it.
void add_floors(const Profile& profile, std::span<const Span> spans, const glm::ivec2& cell,
                std::vector<Floor>& floors) {
    double top = -unbounded;
    double level = -unbounded;
    for (std::size_t index = 0; index < spans.size(); ++index) {
        top = std::max(top, spans[index].high);
        level = spans[index].is_level ? std::max(level, spans[index].high) : level;
        const double ceiling = index + 1 < spans.size() ? spans[index + 1].low : unbounded;
        if (ceiling - top >= profile.height && top - level <= profile.climb) {
            floors.push_back({top, ceiling, cell});
        }
    }
}

/// The two columns lie along that axis, and are given as ranges of floors.
void join(const Profile& profile, std::vector<Floor>& floors, glm::ivec2 before, glm::ivec2 after, int axis) {
    for (int a = before[0]; a < before[1]; ++a) {
        for (int b = after[0]; b < after[1]; ++b) {
            const double room =
                std::min(floors[a].ceiling, floors[b].ceiling) - std::max(floors[a].height, floors[b].height);
            if (std::abs(floors[a].height - floors[b].height) <= profile.climb && room >= profile.height) {
                floors[a].next[(2 * axis) + 1] = b;
                floors[b].next[2 * axis] = a;
            }
        }
    }
}

/// How far the nearest wall or ledge is, if it is one of the eight cells around.
int first_distance(const Profile& profile, const std::vector<Floor>& floors, const Floor& floor) {
    if (std::ranges::find(floor.next, Floor::none) != floor.next.end()) {
        return straight;
    }
    int distance = std::numeric_limits<int>::max() / 2;
    for (int axis = 0; axis < 2; ++axis) {
        const Floor& before = floors[floor.next[2 * axis]];
        const Floor& after = floors[floor.next[(2 * axis) + 1]];
        // Steps with no tread between them are a wall.
        if (std::abs(before.height - after.height) > profile.climb + (2 * profile.cell * profile.slope)) {
            return 0;
        }
        const int across = 2 * (1 - axis);
        if (std::min({before.next[across], before.next[across + 1], after.next[across], after.next[across + 1]}) < 0) {
            distance = diagonal;
        }
    }
    return distance;
}

/// A chamfer distance transform, along the links so that storeys keep apart.
std::vector<int> clearances(const Profile& profile, const std::vector<Floor>& floors) {
    std::vector<int> distances(floors.size());
    std::ranges::transform(floors, distances.begin(),
                           [&](const Floor& floor) { return first_distance(profile, floors, floor); });
    const auto sweep = [&](std::size_t index, int back) {
        int& own = distances[index];
        if (own <= diagonal) {
            return;
        }
        const int beside = floors[index].next[back];
        const int behind = floors[index].next[2 + back];
        own = std::min({own, distances[beside] + straight, distances[behind] + straight,
                        distances[floors[behind].next[0]] + diagonal, distances[floors[behind].next[1]] + diagonal});
    };
    for (std::size_t index = 0; index < floors.size(); ++index) {
        sweep(index, 0);
    }
    for (std::size_t index = floors.size(); index-- > 0;) {
        sweep(index, 1);
    }
    return distances;
}

bool is_too_deep(const Profile& profile, const glm::dvec3& point, std::span<const detail::Basin> basins) {
    return std::ranges::any_of(basins, [&](const detail::Basin& basin) {
        return basin.center().y - point.y > profile.wading_depth && basin.is_below_or_around(point);
    });
}

} // namespace

std::vector<Floor> find_floors(const Profile& profile, const glm::ivec2& tile, std::span<const Solid* const> solids,
                               std::span<const detail::Basin> basins) {
    if (solids.empty()) {
        return {};
    }
    const Columns columns(profile, tile, solids);
    const int width = columns.width();
    const int border = profile.border();
    std::vector<Floor> floors;
    std::vector<glm::ivec2> ranges(width * width);
    floors.reserve(ranges.size());
    for (int column = 0; column < width * width; ++column) {
        ranges[column][0] = static_cast<int>(floors.size());
        add_floors(profile, columns.at(column), glm::ivec2(column % width, column / width) - border, floors);
        ranges[column][1] = static_cast<int>(floors.size());
        if (column % width > 0) {
            join(profile, floors, ranges[column - 1], ranges[column], 0);
        }
        if (column >= width) {
            join(profile, floors, ranges[column - width], ranges[column], 1);
        }
    }
    const std::vector<int> distances = clearances(profile, floors);
    const double least = std::max<double>((straight * profile.radius / profile.cell) + 2.5, diagonal);
    for (std::size_t index = 0; index < floors.size(); ++index) {
        Floor& floor = floors[index];
        const glm::dvec2 middle = (glm::dvec2((tile * tile_cells) + floor.cell) + 0.5) * profile.cell;
        floor.is_walkable = distances[index] > least && std::min(floor.cell.x, floor.cell.y) >= 0 &&
                            std::max(floor.cell.x, floor.cell.y) < tile_cells &&
                            !is_too_deep(profile, {middle.x, floor.height, middle.y}, basins);
    }
    return floors;
}

} // namespace gloam::navigation
