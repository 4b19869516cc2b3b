#include "navigation/surface.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gloam::navigation {
namespace {

/// With fewer, building tiles that may not be needed costs more than it saves.
constexpr std::size_t threads_for_guessing = 8;

glm::ivec2 beside(glm::ivec2 key, int side) {
    key[side / 2] += side % 2 == 0 ? -1 : 1;
    return key;
}

bool lies_against(const Patch& patch, const glm::ivec2& key, int side) {
    return patch.edge(side) == (key[side / 2] + (side % 2)) * tile_cells;
}

/// A point within a walker's height above a floor is as good as on it.
double weigh(const glm::dvec3& offset, const Profile& profile) {
    const double below = -offset.y;
    const double vertical = below < 0 ? -below : below - (0.75 * std::min(below, profile.height));
    return glm::length(glm::dvec3(offset.x, vertical, offset.z));
}

} // namespace

void Surface::invalidate(const Bounds& box) {
    ++revision_;
    const double margin = (profile_.border() + 1) * profile_.cell;
    const glm::ivec2 low = key_at(box.min - margin);
    const glm::ivec2 high = key_at(box.max + margin);
    for (auto next = tiles_.lower_bound({low.x, low.y}); next != tiles_.end() && next->first.first <= high.x;) {
        const auto [x, z] = next->first;
        if (z < low.y || z > high.y) {
            next = tiles_.lower_bound({z < low.y ? x : x + 1, low.y});
        } else {
            ++next;
            drop({x, z});
        }
    }
}

std::vector<glm::ivec2> Surface::keys_in(const Bounds& box) const {
    const glm::ivec2 low = key_at(box.min);
    const glm::ivec2 high = key_at(box.max);
    std::vector<glm::ivec2> keys;
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            keys.emplace_back(x, z);
        }
    }
    return keys;
}

void Surface::prepare(std::span<const glm::ivec2> keys) {
    build(keys);
    for (const glm::ivec2& key : keys) {
        find(key)->is_wanted = true;
    }
}

bool Surface::is_wanted(const glm::ivec2& key) {
    const Tile* known = find(key);
    return known != nullptr && known->is_wanted;
}

void Surface::build(std::span<const glm::ivec2> keys) {
    struct Work {
        glm::ivec2 key;
        std::vector<const Solid*> solids;
        Tile tile{};
    };
    std::vector<Work> all;
    for (const glm::ivec2& key : keys) {
        if (find(key) == nullptr) {
            all.push_back({key, solids_->near(profile_.reach_of(key))});
        }
    }
    jobs_->parallel_for(all.size(), [&](std::size_t index) {
        Work& work = all[index];
        work.tile = Tile(profile_, work.key, find_floors(profile_, work.key, work.solids, solids_->basins()));
    });
    for (Work& work : all) {
        tiles_.emplace(Key(work.key.x, work.key.y), std::move(work.tile));
    }
}

Tile* Surface::find(const glm::ivec2& key) {
    const auto found = tiles_.find({key.x, key.y});
    return found != tiles_.end() ? &found->second : nullptr;
}

Tile& Surface::tile(const glm::ivec2& key) {
    Tile* known = find(key);
    if (known != nullptr && known->is_wanted) {
        return *known;
    }
    if (before_new_tile) {
        before_new_tile();
    }
    if (known == nullptr) {
        // Those around it are likely to be next, and idle threads build them in the same time.
        build(jobs_->thread_count() >= threads_for_guessing ? keys_in(profile_.reach_of(key)) : std::vector{key});
        known = find(key);
    }
    known->is_wanted = true;
    return *known;
}

std::optional<Spot> Surface::nearest(const glm::dvec3& point, double reach,
                                     const std::function<bool(const glm::dvec3&)>& accepts) {
    const glm::dvec2 at = in_cells(point);
    const auto distance_to = [&](const glm::ivec2& key) {
        return glm::distance(at, glm::clamp(at, glm::dvec2(key * tile_cells), glm::dvec2((key + 1) * tile_cells))) *
               profile_.cell;
    };
    std::vector<glm::ivec2> keys = keys_in({point - reach, point + reach});
    std::ranges::stable_sort(keys, {}, distance_to);
    std::optional<Spot> best;
    double least = std::numeric_limits<double>::infinity();
    for (const glm::ivec2& key : keys) {
        if (distance_to(key) > std::min(least, reach)) {
            break;
        }
        for (Patch& patch : tile(key).patches) {
            // Off the lines between cells, along which a walk has no one patch.
            const Spot spot{&patch, glm::clamp(at, glm::dvec2(patch.low) + 0.001, glm::dvec2(patch.high) - 0.001)};
            if (glm::distance(spot.at, at) * profile_.cell >= least) {
                continue;
            }
            const glm::dvec3 place = in_world(spot);
            const double weight = weigh(place - point, profile_);
            if (weight < least && glm::distance(place, point) <= reach && (!accepts || accepts(place))) {
                least = weight;
                best = spot;
            }
        }
    }
    return best;
}

void Surface::join_sides(const Patch& patch, unsigned sides) {
    const glm::ivec2 key(glm::floor(glm::dvec2(patch.low) / double{tile_cells}));
    for (int side = 0; side < side_count; ++side) {
        if ((patch.unjoined_sides & sides & (1U << side)) == 0) {
            continue;
        }
        const auto take_edge = [this](const glm::ivec2& of, int at) {
            std::vector<Patch*> edge;
            for (Patch& candidate : tile(of).patches) {
                if (lies_against(candidate, of, at)) {
                    candidate.unjoined_sides &= ~(1U << at);
                    edge.push_back(&candidate);
                }
            }
            return edge;
        };
        const std::vector<Patch*> others = take_edge(beside(key, side), side ^ 1);
        for (Patch* own : take_edge(key, side)) {
            for (Patch* other : others) {
                join(*own, *other, side, profile_.climb);
            }
        }
    }
}

void Surface::drop(const glm::ivec2& key) {
    tiles_.erase({key.x, key.y});
    for (int side = 0; side < side_count; ++side) {
        Tile* other = find(beside(key, side));
        for (Patch& patch : other != nullptr ? other->patches : std::span<Patch>()) {
            if (const int facing = side ^ 1; lies_against(patch, beside(key, side), facing)) {
                std::erase_if(patch.links, [facing](const Link& link) { return link.side == facing; });
                patch.unjoined_sides |= 1U << facing;
            }
        }
    }
}

glm::ivec2 Surface::key_at(const glm::dvec3& point) const {
    // So that cells can be counted in an int.
    constexpr double farthest = 1.6e7;
    return glm::clamp(glm::floor(in_cells(point) / double{tile_cells}), -farthest, farthest);
}

} // namespace gloam::navigation
