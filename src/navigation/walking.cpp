#include "navigation/walking.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gloam::navigation {
namespace {

constexpr double rounding = 1e-6;
/// How many cells a slide may go out of its way, so that it does not catch on the jags of a slanting wall.
constexpr double jag = 1.5;

} // namespace

Spot trace(Surface& surface, const Spot& from, const glm::dvec2& to) {
    const glm::dvec2 way = to - from.at;
    const std::array sides{way.x > 0 ? 1 : 0, way.y > 0 ? 3 : 2};
    Patch* patch = from.patch;
    while (patch->nearest(to) != to) {
        glm::dvec2 exits(std::numeric_limits<double>::infinity());
        for (int axis = 0; axis < 2; ++axis) {
            exits[axis] = way[axis] != 0 ? (patch->edge(sides[axis]) - from.at[axis]) / way[axis] : exits[axis];
        }
        const double share = std::min({exits.x, exits.y, 1.0});
        const glm::dvec2 exit = patch->nearest(from.at + (way * share));
        // At a corner it may leave by either side.
        const unsigned crossed =
            (exits.x <= share + 1e-9 ? 1U << sides[0] : 0) | (exits.y <= share + 1e-9 ? 1U << sides[1] : 0);
        const std::span<const Link> links = surface.links(*patch, crossed);
        const auto next = std::ranges::find_if(links, [&](const Link& link) {
            const double along = exit[1 - link.axis()];
            return ((crossed >> link.side) & 1U) != 0 && along >= link.first - rounding &&
                   along <= link.last + rounding;
        });
        if (next == links.end()) {
            return {patch, exit};
        }
        patch = next->to;
    }
    return {patch, to};
}

Spot slide(Surface& surface, const Spot& from, const glm::dvec2& to) {
    for (Patch* patch = trace(surface, from, to).patch;;) {
        const glm::dvec2 nearest = patch->nearest(to);
        if (nearest == to) {
            return {patch, to};
        }
        const double distance = glm::distance(nearest, to);
        double least = distance - rounding;
        Patch* best = nullptr;
        for (const Link& link : surface.links(*patch)) {
            glm::dvec2 gate(patch->edge(link.side));
            gate[1 - link.axis()] = std::clamp<double>(to[1 - link.axis()], link.first, link.last);
            const double beyond = glm::distance(link.to->nearest(to), to);
            if (beyond < least && glm::distance(gate, nearest) <= jag) {
                least = beyond;
                best = link.to;
            }
        }
        if (best == nullptr) {
            return {patch, nearest};
        }
        patch = best;
    }
}

bool is_at(const Surface& surface, const Spot& spot, const glm::dvec2& at, double height) {
    return glm::distance(spot.at, at) < rounding && std::abs(spot.height() - height) < surface.profile().height / 2;
}

bool is_clear(Surface& surface, const Spot& from, const Spot& to) {
    const Spot end = trace(surface, from, to.at);
    return end.at == to.at && (end.patch == to.patch || is_at(surface, end, to.at, to.height()));
}

} // namespace gloam::navigation
