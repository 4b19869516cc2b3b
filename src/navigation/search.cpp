#include "navigation/search.h"

#include "navigation/smoothing.h"
#include "navigation/walking.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

namespace gloam::navigation {
namespace {

/// About 8,000 open tiles.
constexpr std::int64_t most_effort = 500'000;
/// What it spends on getting nearer to a goal that it knows it cannot reach, since it last did.
constexpr std::int64_t search_patience = 8000;
/// Above 1, it looks at far less of open or hilly ground, for a path that may be longer by as much.
constexpr double greed = 1.1;
/// How far the surface may be from a goal, beside the walker's radius, in metres.
constexpr double goal_margin = 1;

std::int64_t effort_of(const Patch& patch) {
    return 1 + (patch.area() / tile_cells);
}

/// A* over patches. Each is entered at the point of a link that lies best between the last one and the goal.
class Search {
public:
    Search(Surface& surface, const Spot& from, const glm::dvec3& to, const std::optional<Spot>& goal)
        : surface_(&surface), mark_(surface.new_mark()), to_(goal ? surface.in_world(*goal) : to),
          aim_(surface.in_cells(to_)), goal_(goal), end_(from), is_cut_off_(!goal) {
        reach(*from.patch, from.at, nullptr);
        if (goal) {
            goal->patch->visit.flood = mark_;
            flood_.push_back(goal->patch);
        }
    }

    PathStatus run(std::int64_t& effort) {
        PathStatus status = PathStatus::unreachable;
        while (!open_.empty() && (!is_cut_off_ || effort_ - effort_at_end_ <= search_patience)) {
            Patch& patch = *open_.top().patch;
            open_.pop();
            if (std::exchange(patch.visit.is_closed, true)) {
                continue;
            }
            if (goal_ && &patch == goal_->patch) {
                end_ = *goal_;
                status = PathStatus::complete;
                break;
            }
            if (effort_ > most_effort) {
                status = is_cut_off_ ? status : PathStatus::too_far;
                break;
            }
            expand(patch);
            flood_from_goal();
        }
        effort += effort_ + flood_effort_;
        return status;
    }

    [[nodiscard]] std::vector<Spot> spots() const {
        std::vector<Spot> all{end_};
        for (Patch* patch = end_.patch; patch != nullptr; patch = patch->visit.from) {
            all.push_back({patch, patch->visit.entry});
        }
        std::ranges::reverse(all);
        return all;
    }

private:
    struct Open {
        double estimate;
        std::int64_t order; ///< Breaks ties, as addresses must not.
        Patch* patch;

        bool operator<(const Open& other) const {
            return estimate != other.estimate ? estimate > other.estimate : order < other.order;
        }
    };

    void reach(Patch& patch, const glm::dvec2& entry, Patch* from) {
        const glm::dvec3 place =
            surface_->in_world(entry, patch.height_of(glm::min(glm::ivec2(glm::floor(entry)), patch.high - 1)));
        const double cost =
            from != nullptr
                ? from->visit.cost + glm::distance(place, surface_->in_world(from->visit.entry, from->visit.height))
                : 0;
        const double left = glm::distance(place, to_);
        Patch::Visit& visit = patch.visit;
        if (visit.search != mark_ || cost + left < visit.estimate) {
            visit = {mark_, visit.flood, entry, place.y, cost, cost + left, from};
            open_.push({cost + (greed * left), ++pushed_, &patch});
        }
    }

    void expand(Patch& patch) {
        effort_ += effort_of(patch);
        const Spot nearest{&patch, glm::clamp(aim_, glm::dvec2(patch.low) + 0.3, glm::dvec2(patch.high) - 0.3)};
        if (const double gap = glm::distance(surface_->in_world(nearest), to_); gap < gap_) {
            gap_ = gap;
            end_ = nearest;
            effort_at_end_ = effort_;
        }
        const glm::dvec2 from = patch.visit.entry;
        for (const Link& link : surface_->links(patch)) {
            if (link.to->visit.search == mark_ && link.to->visit.is_closed) {
                continue;
            }
            const int along = 1 - link.axis();
            glm::dvec2 entry(patch.edge(link.side));
            const double before = std::abs(from[link.axis()] - entry.x);
            const double share = before / (before + std::abs(aim_[link.axis()] - entry.x) + 1e-9);
            entry[along] = std::clamp(glm::mix(from[along], aim_[along], share), link.first + 0.3, link.last - 0.3);
            reach(*link.to, entry, &patch);
        }
    }

    /// Or a goal in a locked room would be known as such only once all the world had been searched.
    void flood_from_goal() {
        constexpr std::int64_t head_start = 500;
        while (flooded_ < flood_.size() && (4 * flood_effort_) + head_start < effort_) {
            Patch& patch = *flood_[flooded_++];
            if (patch.visit.search == mark_) {
                flood_.clear();
                return;
            }
            flood_effort_ += effort_of(patch);
            for (const Link& link : surface_->links(patch)) {
                if (std::exchange(link.to->visit.flood, mark_) != mark_) {
                    flood_.push_back(link.to);
                }
            }
            is_cut_off_ = flooded_ == flood_.size();
        }
    }

    Surface* surface_;
    std::uint64_t mark_;
    glm::dvec3 to_;
    glm::dvec2 aim_;
    std::optional<Spot> goal_;
    std::priority_queue<Open> open_;
    std::int64_t pushed_ = 0;
    std::int64_t effort_ = 0;

    // The nearest to the goal so far.
    Spot end_;
    double gap_ = std::numeric_limits<double>::infinity();
    std::int64_t effort_at_end_ = 0;

    bool is_cut_off_;
    std::vector<Patch*> flood_;
    std::size_t flooded_ = 0;
    std::int64_t flood_effort_ = 0;
};

std::optional<Spot> find_goal(Surface& surface, const glm::dvec3& to) {
    const Profile& profile = surface.profile();
    return surface.nearest(to, snapping_reach(profile), [&](const glm::dvec3& place) {
        return std::hypot(place.x - to.x, place.z - to.z) <= profile.radius + goal_margin &&
               place.y - to.y <= profile.height && to.y - place.y <= profile.height + goal_margin;
    });
}

} // namespace

NavigationPath find_path(Surface& surface, const Spot& from, const glm::dvec3& to, std::int64_t& effort) {
    constexpr double near_cells = 4 * tile_cells;
    constexpr std::int64_t effort_of_snapping = 20;
    effort += effort_of_snapping;
    const std::optional<Spot> goal = find_goal(surface, to);
    if (goal && glm::distance(from.at, goal->at) < near_cells && is_clear(surface, from, *goal)) {
        return {PathStatus::complete, {surface.in_world(from), surface.in_world(*goal)}};
    }
    Search search(surface, from, to, goal);
    NavigationPath path{search.run(effort)};
    const std::vector<Spot> spots = search.spots();
    effort += 3 * std::ssize(spots);
    for (const Spot& spot : smoothed(surface, spots)) {
        path.points.push_back(surface.in_world(spot));
    }
    return path;
}

glm::dvec3 random_point(Surface& surface, const Spot& from, double radius, std::mt19937_64& random,
                        std::int64_t& effort) {
    const std::uint64_t mark = surface.new_mark();
    const double reach = radius / surface.profile().cell;
    const auto within_square = [&](const glm::ivec2& corner) {
        return glm::clamp(glm::dvec2(corner), from.at - reach, from.at + reach);
    };
    std::vector<Patch*> patches{from.patch};
    std::vector<double> areas; // Each with all before it.
    from.patch->visit.flood = mark;
    for (const std::int64_t limit = effort + most_effort; areas.size() < patches.size() && effort < limit;) {
        Patch& patch = *patches[areas.size()];
        const glm::dvec2 size = within_square(patch.high) - within_square(patch.low);
        areas.push_back((areas.empty() ? 0 : areas.back()) + (size.x * size.y));
        effort += effort_of(patch);
        for (const Link& link : surface.links(patch)) {
            if (link.to->visit.flood != mark && glm::distance(link.to->nearest(from.at), from.at) < reach) {
                link.to->visit.flood = mark;
                patches.push_back(link.to);
            }
        }
    }
    for (int attempt = 0; attempt < 64; ++attempt) {
        Patch* patch = patches[std::ranges::lower_bound(areas, random_share(random) * areas.back()) - areas.begin()];
        const glm::dvec2 share{random_share(random), random_share(random)};
        const Spot spot{patch, glm::mix(within_square(patch->low), within_square(patch->high), share)};
        if (glm::distance(spot.at, from.at) <= reach) {
            return surface.in_world(spot);
        }
    }
    return surface.in_world(from);
}

} // namespace gloam::navigation
