#include "navigation/avoidance.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::navigation {
namespace {

constexpr std::size_t most_neighbours = 8;
constexpr double widest_gap = 2.5;      ///< Metres between two that heed each other.
constexpr double horizon = 0.7;         ///< Seconds for which a velocity must be safe.
constexpr double parting_seconds = 0.2; ///< For two that overlap.
constexpr double elbow_room = 0.04;
/// All veer to their right by this many radians, so that two who meet head on do not just stop.
constexpr double veer = 0.25;

/// Safe velocities have at least `least` along the normal.
struct Limit {
    glm::dvec2 normal{0};
    double least = 0;

    [[nodiscard]] bool allows(const glm::dvec2& velocity) const { return glm::dot(velocity, normal) >= least - 1e-9; }
};

glm::dvec2 across(const glm::dvec2& vector) {
    return {-vector.y, vector.x};
}

Limit limit_for(const Mover& own, const Mover& other) {
    const glm::dvec2 apart = other.position - own.position;
    const glm::dvec2 closing = own.velocity - other.velocity;
    const double radius = own.radius + other.radius + elbow_room;
    const double tangent_squared = glm::dot(apart, apart) - (radius * radius);
    const double seconds = tangent_squared > 0 ? horizon : parting_seconds;
    // The closing velocities that collide in time form a cone, which a disc cuts off.
    const glm::dvec2 from_disc = closing - (apart / seconds);
    const double distance = glm::length(from_disc);
    glm::dvec2 normal;
    double depth = 0;
    if (tangent_squared <= 0 || glm::dot(from_disc, apart) < -radius * distance) {
        normal = distance > 0 ? from_disc / distance : glm::dvec2(1, 0);
        depth = (radius / seconds) - distance;
    } else {
        const double side = glm::dot(across(apart), from_disc) >= 0 ? 1 : -1;
        normal = glm::normalize((across(apart) * (side * std::sqrt(tangent_squared))) - (apart * radius));
        depth = -glm::dot(closing, normal);
    }
    return {normal, glm::dot(own.velocity, normal) + (depth * (other.gives_way ? 0.5 : 1))};
}

/// On the edge of one limit, within the others. Unset if there is none.
std::optional<glm::dvec2> best_along(const Limit& edge, std::span<const Limit> others, const glm::dvec2& wish,
                                     double most_speed) {
    const glm::dvec2 middle = edge.normal * std::min(edge.least, most_speed);
    const glm::dvec2 way = across(edge.normal);
    double high = std::sqrt(std::max((most_speed * most_speed) - glm::dot(middle, middle), 0.0));
    double low = -high;
    for (const Limit& other : others) {
        const double rate = glm::dot(way, other.normal);
        const double lack = other.least - glm::dot(middle, other.normal);
        if (std::abs(rate) > 1e-9) {
            low = rate > 0 ? std::max(low, lack / rate) : low;
            high = rate < 0 ? std::min(high, lack / rate) : high;
        } else if (lack > 0) {
            return std::nullopt;
        }
    }
    return low <= high ? std::optional(middle + (way * std::clamp(glm::dot(wish, way), low, high))) : std::nullopt;
}

} // namespace

Neighbourhood::Neighbourhood(std::span<const Mover> movers) : movers_(movers), entries_(movers.size()) {
    for (const Mover& mover : movers) {
        reach_ = std::max(reach_, widest_gap + (2 * mover.radius));
    }
    for (std::size_t index = 0; index < movers.size(); ++index) {
        entries_[index] = {std::floor(movers[index].position.y / reach_), movers[index].position.x, index};
    }
    std::ranges::sort(entries_, std::less());
}

void Neighbourhood::find(std::size_t index, std::vector<std::size_t>& found) const {
    const Mover& own = movers_[index];
    const auto gap_to = [&](std::size_t other) {
        return glm::distance(movers_[other].position, own.position) - own.radius - movers_[other].radius;
    };
    found.clear();
    for (const double offset : {-1, 0, 1}) {
        const Entry first{std::floor(own.position.y / reach_) + offset, own.position.x - reach_, 0};
        for (auto next = std::ranges::lower_bound(entries_, first, std::less());
             next != entries_.end() && next->row == first.row && next->x < own.position.x + reach_; ++next) {
            const Mover& other = movers_[next->index];
            const double gap = gap_to(next->index);
            if (next->index != index && gap < widest_gap && other.bottom < own.top && own.bottom < other.top &&
                (found.size() < most_neighbours || gap < gap_to(found.back()))) {
                found.insert(std::ranges::upper_bound(found, gap, {}, gap_to), next->index);
                found.resize(std::min(found.size(), most_neighbours));
            }
        }
    }
}

glm::dvec2 avoid(const Mover& own, std::span<const Mover> others, const glm::dvec2& wish, double most_speed) {
    std::array<Limit, most_neighbours> limits{};
    const std::span<Limit> all = std::span(limits).first(std::min(others.size(), most_neighbours));
    std::ranges::transform(others.first(all.size()), all.begin(),
                           [&](const Mover& other) { return limit_for(own, other); });
    if (std::ranges::all_of(all, [&](const Limit& limit) { return limit.allows(wish); })) {
        return wish;
    }
    const glm::dvec2 veered = turned(wish, veer);
    glm::dvec2 best = veered;
    std::size_t kept = 0;
    for (const Limit limit : all) {
        if (const std::optional safe =
                limit.allows(best) ? best : best_along(limit, all.first(kept), veered, most_speed)) {
            best = *safe;
            all[kept++] = limit;
        }
    }
    return best;
}

glm::dvec2 turned(const glm::dvec2& vector, double radians) {
    return (vector * std::cos(radians)) + (across(vector) * std::sin(radians));
}

} // namespace gloam::navigation
