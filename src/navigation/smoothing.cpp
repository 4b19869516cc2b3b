// A funnel would keep the path within the patches that the search chose, and bend it at their corners in open ground.
// So this looks ahead over the whole surface instead, from each end in turn.

#include "navigation/smoothing.h"

#include "navigation/walking.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace gloam::navigation {
namespace {

constexpr int passes = 4;

/// A later point that is clear of `eye`, and whose next one is not.
std::size_t last_in_sight(Surface& surface, const Spot& eye, const std::vector<Spot>& path, std::size_t known) {
    for (std::size_t stride = 1; known + 1 < path.size();) {
        const std::size_t tried = std::min(known + stride, path.size() - 1);
        if (is_clear(surface, eye, path[tried])) {
            known = tried;
            stride *= 2;
        } else if (tried == known + 1) {
            break;
        } else {
            stride = 1;
        }
    }
    return known;
}

/// Where the leg from `seen` to `hidden` goes out of sight, to within a cell.
Spot edge_of_sight(Surface& surface, const Spot& eye, const Spot& seen, const Spot& hidden) {
    Spot edge = seen;
    for (glm::dvec2 beyond = hidden.at; glm::distance(edge.at, beyond) > 1;) {
        const glm::dvec2 middle = (edge.at + beyond) / 2.0;
        if (const Spot tried = trace(surface, edge, middle); tried.at == middle && is_clear(surface, eye, tried)) {
            edge = tried;
        } else {
            beyond = middle;
        }
    }
    return edge.at == seen.at || is_clear(surface, edge, hidden) ? edge : seen;
}

std::vector<Spot> pulled(Surface& surface, const std::vector<Spot>& path) {
    std::vector<Spot> taut{path.front()};
    for (std::size_t next = 1; next + 1 < path.size(); ++next) {
        next = last_in_sight(surface, taut.back(), path, next);
        if (next + 1 < path.size()) {
            taut.push_back(edge_of_sight(surface, taut.back(), path[next], path[next + 1]));
        }
    }
    taut.push_back(path.back());
    return taut;
}

/// A walker that strays a little then still has its next corner in sight.
void ease(Surface& surface, const Spot& before, Spot& corner, const Spot& after) {
    const auto unit = [](const glm::dvec2& way) { return way / std::max(glm::length(way), 1e-9); };
    const glm::dvec2 outward = unit(unit(corner.at - before.at) + unit(corner.at - after.at));
    const Spot room = trace(surface, corner, corner.at + (outward * 3.0));
    const Spot eased = trace(surface, corner, (corner.at + room.at) / 2.0);
    if (is_clear(surface, before, eased) && is_clear(surface, eased, after)) {
        corner = eased;
    }
}

} // namespace

std::vector<Spot> smoothed(Surface& surface, std::vector<Spot> path) {
    for (int pass = 0; pass < passes; ++pass) {
        path = pulled(surface, path);
        std::ranges::reverse(path);
    }
    for (std::size_t corner = 1; corner + 1 < path.size(); ++corner) {
        ease(surface, path[corner - 1], path[corner], path[corner + 1]);
    }
    return path;
}

} // namespace gloam::navigation
