// Directions wrap, so their sites are repeated a few turns to either side. Speeds are divided by the top speed of their
// direction: else the hull would bridge a slow backward walk with the forward run's two copies.

#include "animation/blend_space.h"

#include "animation/delaunay.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

namespace gloam::animation {
namespace {

constexpr double turn = 360;
constexpr double degrees_per_unit = 45;
constexpr double nearness = 1e-4; ///< Of flattened places that count as one, or as in line.
constexpr double standstill = 1e-4;

double wrapped(double direction) {
    return direction - (turn * std::floor((direction / turn) + 0.5));
}

double cross(glm::dvec2 a, glm::dvec2 b) {
    return (a.x * b.y) - (a.y * b.x);
}

} // namespace

BlendSpace::BlendSpace(std::span<const glm::vec2> places, BlendAxes axes) : wraps_(axes == BlendAxes::direction_speed) {
    if (places.empty()) {
        return;
    }
    if (wraps_) {
        add_wrapped_sites(places);
    } else {
        add_plain_sites(places);
    }
    if (!join_in_line()) {
        triangulate();
    }
}

void BlendSpace::add_plain_sites(std::span<const glm::vec2> places) {
    glm::dvec2 high = origin_ = places.front();
    for (const glm::dvec2 place : places) {
        origin_ = glm::min(origin_, place);
        high = glm::max(high, place);
    }
    size_ = glm::mix(glm::dvec2(1), high - origin_, glm::greaterThan(high, origin_));
    for (std::size_t clip = 0; clip < places.size(); ++clip) {
        add_site(places[clip], clip);
    }
}

void BlendSpace::add_wrapped_sites(std::span<const glm::vec2> places) {
    find_ceiling(places);
    for (std::size_t clip = 0; clip < places.size(); ++clip) {
        for (const glm::dvec2 lender : places) {
            // Standing still has no direction, so it takes that of every clip.
            if (places[clip].y <= standstill ? lender.y > standstill || ceiling_.empty()
                                             : lender == glm::dvec2(places[clip])) {
                for (int turns = -2; turns <= 2; ++turns) {
                    add_site({wrapped(lender.x) + (turns * turn), places[clip].y}, clip);
                }
            }
        }
    }
}

void BlendSpace::find_ceiling(std::span<const glm::vec2> places) {
    std::map<double, double> fastest;
    for (const glm::dvec2 place : places) {
        if (place.y > standstill) {
            double& speed = fastest[wrapped(place.x)];
            speed = std::max(speed, place.y);
        }
    }
    for (const auto& [direction, speed] : fastest) {
        // Faster clips to both sides cover it, if they are alike enough to be blended.
        constexpr double widest_bridge = 135;
        bool is_covered = false;
        for (const auto& [left, left_speed] : fastest) {
            for (const auto& [right, right_speed] : fastest) {
                const double before = wrapped(direction - left);
                const double after = wrapped(right - direction);
                is_covered |= before > 0 && after > 0 && before + after <= widest_bridge &&
                              std::lerp(left_speed, right_speed, before / (before + after)) > speed * 1.25;
            }
        }
        if (!is_covered) {
            ceiling_.emplace_back(direction, speed);
        }
    }
    if (!ceiling_.empty()) {
        const glm::dvec2 first = ceiling_.front();
        ceiling_.insert(ceiling_.begin(), ceiling_.back() - glm::dvec2(turn, 0));
        ceiling_.push_back(first + glm::dvec2(turn, 0));
    }
}

void BlendSpace::add_site(glm::dvec2 place, std::size_t clip) {
    const glm::dvec2 flat = flatten(place);
    const auto same =
        std::ranges::find_if(sites_, [flat](const Site& site) { return glm::distance(site.flat, flat) < nearness; });
    Site& site = same != sites_.end() ? *same : sites_.emplace_back(Site{place, flat, {}});
    if (std::ranges::count(site.clips, clip) == 0) {
        site.clips.push_back(clip);
    }
}

bool BlendSpace::join_in_line() {
    const auto farthest_from = [this](glm::dvec2 from) {
        return std::ranges::max_element(sites_, {}, [from](const Site& site) { return glm::distance(site.flat, from); })
            ->flat;
    };
    const glm::dvec2 start = farthest_from(sites_.front().flat);
    const glm::dvec2 line = farthest_from(start) - start;
    if (std::ranges::any_of(sites_, [&](const Site& site) {
            return std::abs(cross(line, site.flat - start)) > nearness * glm::length(line);
        })) {
        return false;
    }
    std::ranges::sort(sites_, {}, [line](const Site& site) { return glm::dot(site.flat, line); });
    for (std::size_t site = 1; site < sites_.size(); ++site) {
        edges_.push_back({site - 1, site});
    }
    return true;
}

void BlendSpace::triangulate() {
    std::vector<glm::dvec3> points;
    for (const Site& site : sites_) {
        // Ties break alike in every turn, and alike to the left and right wherever they can.
        const double angle = glm::radians(site.place.x);
        const double lean = wraps_ ? std::cos(angle) + (0.01 * std::sin(angle)) : site.flat.x;
        points.emplace_back(site.flat, lean * site.flat.y);
    }
    for (const auto& [a, b, c] : delaunay(points)) {
        const auto [left, right] = std::minmax({sites_[a].place.x, sites_[b].place.x, sites_[c].place.x});
        const bool is_reached = !wraps_ || (right > -turn && left < turn);
        if (is_reached && std::abs(cross(sites_[b].flat - sites_[a].flat, sites_[c].flat - sites_[a].flat)) > 1e-12) {
            triangles_.push_back({a, b, c});
            edges_.insert(edges_.end(), {{a, b}, {a, c}, {b, c}});
        }
    }
    std::ranges::sort(edges_);
    edges_.erase(std::ranges::unique(edges_).begin(), edges_.end());
}

double BlendSpace::ceiling_at(double direction) const {
    if (ceiling_.empty()) {
        return 1;
    }
    const double x = wrapped(direction);
    const auto after = std::find_if(ceiling_.begin() + 1, ceiling_.end() - 1, [x](glm::dvec2 at) { return at.x > x; });
    const glm::dvec2 before = *(after - 1);
    return std::lerp(before.y, after->y, (x - before.x) / (after->x - before.x));
}

glm::dvec2 BlendSpace::flatten(glm::dvec2 place) const {
    return wraps_ ? glm::dvec2(place.x / degrees_per_unit, std::min(place.y / ceiling_at(place.x), 1.0))
                  : (place - origin_) / size_;
}

void BlendSpace::give(std::size_t site, double weight, std::span<float> weights) const {
    const std::vector<std::size_t>& clips = sites_[site].clips;
    for (const std::size_t clip : clips) {
        weights[clip] += static_cast<float>(weight / static_cast<double>(clips.size()));
    }
}

void BlendSpace::weigh(glm::vec2 point, std::span<float> weights) const {
    std::ranges::fill(weights, 0.0F);
    if (edges_.empty()) {
        if (!sites_.empty()) {
            give(0, 1, weights);
        }
        return;
    }
    const glm::dvec2 at = flatten(wraps_ ? glm::dvec2(wrapped(point.x), std::max(point.y, 0.0F)) : glm::dvec2(point));
    for (const auto& [a, b, c] : triangles_) {
        const glm::dvec2 to_b = sites_[b].flat - sites_[a].flat;
        const glm::dvec2 to_c = sites_[c].flat - sites_[a].flat;
        const glm::dvec2 to_point = at - sites_[a].flat;
        const glm::dvec2 share = glm::dvec2(cross(to_point, to_c), cross(to_b, to_point)) / cross(to_b, to_c);
        if (share.x >= 0 && share.y >= 0 && share.x + share.y <= 1) {
            give(a, 1 - (share.x + share.y), weights);
            give(b, share.x, weights);
            give(c, share.y, weights);
            return;
        }
    }

    // This also catches a point that rounding has put between two triangles.
    std::array<std::size_t, 2> nearest = edges_.front();
    double nearest_along = 0;
    double least = std::numeric_limits<double>::infinity();
    for (const auto& edge : edges_) {
        const glm::dvec2 start = sites_[edge[0]].flat;
        const glm::dvec2 line = sites_[edge[1]].flat - start;
        const double along = std::clamp(glm::dot(at - start, line) / glm::dot(line, line), 0.0, 1.0);
        const glm::dvec2 gap = start + (line * along) - at;
        if (glm::dot(gap, gap) < least) {
            least = glm::dot(gap, gap);
            nearest = edge;
            nearest_along = along;
        }
    }
    give(nearest[0], 1 - nearest_along, weights);
    give(nearest[1], nearest_along, weights);
}

std::vector<std::array<glm::vec2, 2>> BlendSpace::edges() const {
    std::vector<std::array<glm::vec2, 2>> lines;
    for (const auto& [a, b] : edges_) {
        const double middle = std::midpoint(sites_[a].place.x, sites_[b].place.x);
        if (!wraps_ || middle == wrapped(middle)) {
            lines.push_back({sites_[a].place, sites_[b].place});
        }
    }
    return lines;
}

} // namespace gloam::animation
