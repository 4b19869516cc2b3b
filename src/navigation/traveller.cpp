#include "navigation/traveller.h"

#include "navigation/avoidance.h"
#include "navigation/search.h"
#include "navigation/walking.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace gloam::navigation {
namespace {

// In metres.
constexpr double closest_arrival = 0.05;
constexpr double farthest_shove = 2; ///< From where it has stopped, before it goes back.
constexpr double widest_swerve = 0.12;
// In seconds.
constexpr double least_path_age = 0.2;
constexpr double retry_age = 1; ///< Of a path that does not reach its goal.
constexpr double patience = 0.8;
constexpr double blocked_seconds = 3;

} // namespace

void Traveller::aim(const glm::dvec3& goal, double within, bool is_new) {
    const bool had_goal = has_goal();
    const bool comes_closer = within < within_ && corners_.empty();
    is_new = (is_new && goal != goal_) || comes_closer;
    goal_ = goal;
    within_ = within;
    if (had_goal && !is_new) {
        return;
    }
    const bool stays = had_goal && status_ == AgentStatus::arrived && glm::distance(goal, now_.position) <= within;
    if (!stays && (corners_.empty() || glm::distance(goal, path_goal_) > left_ / 2)) {
        halt();
        status_ = AgentStatus::moving;
        request_path();
    }
}

void Traveller::halt() {
    status_ = AgentStatus::idle;
    path_status_ = PathStatus::no_start;
    corners_.clear();
    waiting_.reset();
    left_ = least_left_ = stalled_seconds_ = dodge_ends_ = 0;
    next_try_ = patience;
}

std::vector<glm::dvec3> Traveller::route() const {
    std::vector<glm::dvec3> places(corners_.size());
    std::ranges::transform(corners_, places.rbegin(), &Corner::place);
    return places;
}

void Traveller::begin_step(const std::shared_ptr<Surface>& surface, const Situation& now, double seconds) {
    if (surface_ != surface) {
        surface_ = surface;
        spot_revision_ = path_revision_ = 0;
    }
    spot_revision_ = std::exchange(is_tracked_, false) ? spot_revision_ : 0;
    now_ = now;
    seconds_ = seconds;
    path_age_ += seconds;
    if (waiting_) {
        *waiting_ += seconds;
    } else if (has_goal() && path_age_ >= least_path_age) {
        const bool may_open = path_status_ == PathStatus::no_start ||
                              (path_status_ == PathStatus::unreachable && path_revision_ != surface->revision()) ||
                              (path_status_ == PathStatus::too_far && corners_.empty());
        const bool is_shoved = corners_.empty() && glm::distance(now.position, stop_) > farthest_shove;
        if (is_goal_stale() || (path_age_ >= retry_age && (may_open || is_shoved))) {
            request_path();
        }
    }
}

void Traveller::plan(const Finder& finder, std::int64_t& effort) {
    const NavigationPath path = track(finder) ? find_path(*surface_, spot_, goal_, effort) : NavigationPath();
    waiting_.reset();
    path_status_ = path.status;
    const bool has_moved = std::exchange(path_goal_, goal_) != goal_;
    path_revision_ = surface_->revision();
    path_age_ = 0;
    has_jumped_ = false;
    corners_.clear();
    double length = 0;
    for (std::size_t index = path.points.size(); index > 1; --index) {
        corners_.push_back({path.points[index - 1], length});
        length += glm::distance(level(path.points[index - 1]), level(path.points[index - 2]));
    }
    // Headway is measured afresh only on a path that is really another.
    if (const double change = length - std::exchange(left_, length); has_moved || std::abs(change) > 1) {
        least_left_ += change;
        left_at_try_ += change;
    }
    status_ = status_under_way();
}

glm::dvec2 Traveller::wish(const Finder& finder, std::mt19937_64& random) {
    if (corners_.empty()) {
        return glm::dvec2(0);
    }
    if (!track(finder)) {
        status_ = AgentStatus::blocked;
        return glm::dvec2(0);
    }
    pass_corners();
    if (now_.is_grounded && !waiting_ && (now_.looks_around || has_jumped_)) {
        check_path();
    }
    const glm::dvec2 way = level(corners_.back().place) - (spot_.at * surface_->profile().cell);
    const double distance = glm::length(way);
    left_ = distance + corners_.back().beyond;
    const double shortfall =
        path_status_ == PathStatus::complete ? within_ - glm::distance(level(corners_[0].place), level(path_goal_)) : 0;
    const double rest = left_ + (glm::distance(level(now_.position), spot_.at * surface_->profile().cell) / 4) -
                        std::max(shortfall, closest_arrival);
    const bool is_on_storey =
        std::abs(now_.position.y - corners_[0].place.y) < left_ + (surface_->profile().height / 2);
    if (rest <= 0 && is_on_storey) {
        end_path();
        return glm::dvec2(0);
    }
    const glm::dvec2 direction = way / std::max(distance, 1e-9);
    watch_headway(direction, random);
    status_ = status_under_way();
    if (stalled_seconds_ < dodge_ends_) {
        return dodge_ * now_.speed;
    }
    const double braking = std::sqrt(now_.acceleration * (std::max(rest, 0.0) + 0.02));
    return direction * std::min({cruising_speed(), braking, left_ / seconds_});
}

void Traveller::settle() {
    if (stalled_seconds_ > patience / 2 && path_status_ == PathStatus::complete) {
        end_path();
    }
}

std::optional<glm::dvec3> Traveller::keep_to_surface(const Finder& finder, const glm::dvec2& velocity, double seconds) {
    if (!track(finder)) {
        return std::nullopt;
    }
    return surface_->in_world(slide(*surface_, spot_, spot_.at + (velocity * (seconds / surface_->profile().cell))));
}

bool Traveller::track(const Finder& finder) {
    if (std::exchange(is_tracked_, true)) {
        return !is_lost_;
    }
    const Profile& profile = surface_->profile();
    const bool is_stale = std::exchange(spot_revision_, surface_->revision()) != surface_->revision();
    const glm::dvec2 at = surface_->in_cells(now_.position);
    const auto is_near = [&](double metres) { return glm::distance(spot_.at, at) * profile.cell <= metres; };
    if (!is_stale && !is_lost_ && is_near(snapping_reach(profile))) {
        spot_ = slide(*surface_, spot_, at);
        const bool is_level = std::abs(spot_.height() - now_.position.y) <= profile.climb + profile.radius;
        if (!now_.is_grounded || (is_near(profile.radius + profile.cell) && is_level)) {
            return true;
        }
    } else if (!is_stale && is_lost_ && !now_.looks_around) {
        return false;
    }
    const std::optional<Spot> found = finder(*surface_, now_.position);
    has_jumped_ = has_jumped_ || !found || glm::distance(found->at, spot_.at) * profile.cell > profile.radius;
    is_lost_ = !found;
    spot_ = found.value_or(Spot());
    return !is_lost_;
}

/// The farther off it is, the more it may move before that matters.
bool Traveller::is_goal_stale() const {
    const double least = corners_.empty() ? std::max(closest_arrival, within_ / 8) : closest_arrival;
    return glm::distance(goal_, path_goal_) > std::max(least, 0.15 * left_);
}

void Traveller::check_path() {
    has_jumped_ = false;
    // A path that does not reach its goal is found anew in any case.
    const bool has_changed = path_status_ != PathStatus::unreachable &&
                             std::exchange(path_revision_, surface_->revision()) != surface_->revision();
    Spot spot = spot_;
    for (const Corner& corner : corners_ | std::views::reverse | std::views::take(has_changed ? corners_.size() : 1)) {
        const glm::dvec2 at = surface_->in_cells(corner.place);
        spot = slide(*surface_, spot, at);
        if (!is_at(*surface_, spot, at, corner.place.y)) {
            request_path();
            return;
        }
    }
}

void Traveller::pass_corners() {
    const double cell = surface_->profile().cell;
    while (corners_.size() > 1) {
        const double distance = glm::distance(level(corners_.back().place), spot_.at * cell);
        if (distance > std::max(cell / 2, now_.speed * seconds_)) {
            const glm::dvec3& next = corners_[corners_.size() - 2].place;
            const glm::dvec2 at = surface_->in_cells(next);
            const bool looks = now_.looks_around || distance < 3 * surface_->profile().radius;
            if (!looks || !is_at(*surface_, trace(*surface_, spot_, at), at, next.y)) {
                return;
            }
        }
        corners_.pop_back();
    }
}

void Traveller::end_path() {
    if (path_status_ == PathStatus::complete) {
        const bool is_there = !waiting_ && glm::distance(goal_, path_goal_) <= std::max(closest_arrival, within_ / 2);
        status_ = is_there ? AgentStatus::arrived : AgentStatus::moving;
    }
    corners_.clear();
    stop_ = now_.position;
    left_ = least_left_ = stalled_seconds_ = dodge_ends_ = 0;
    next_try_ = patience;
}

/// Slow enough not to swing wide at the next corner, where there may be a ledge.
double Traveller::cruising_speed() const {
    if (corners_.size() < 2) {
        return now_.speed;
    }
    const glm::dvec2 before = level(corners_.back().place - now_.position);
    const glm::dvec2 after = level(corners_[corners_.size() - 2].place - corners_.back().place);
    const double cosine = std::max(glm::dot(before, after), 0.0) / ((glm::length(before) * glm::length(after)) + 1e-9);
    const double sine_squared = std::max(1 - (cosine * cosine), 1e-6);
    const double room = std::max(glm::length(before) - surface_->profile().radius, 0.0);
    return std::min(now_.speed, std::sqrt(now_.acceleration * ((2 * widest_swerve / sine_squared) + room)));
}

/// When it is stuck it finds a new path and steps aside, for longer each time. Two that jam a door so part.
void Traveller::watch_headway(const glm::dvec2& way, std::mt19937_64& random) {
    stalled_seconds_ += seconds_;
    if (left_ < least_left_ - std::min(0.2, now_.speed * patience / 4)) {
        least_left_ = left_at_try_ = left_;
        stalled_seconds_ = dodge_ends_ = 0;
        next_try_ = patience;
    } else if (stalled_seconds_ < next_try_) {
        left_at_try_ = std::max(left_at_try_, left_);
    } else if (std::exchange(left_at_try_, left_) - left_ > now_.speed * patience / 4) {
        next_try_ += patience; // It is making up lost ground.
    } else {
        const double seconds = (0.3 + random_share(random)) * std::min(0.3 * stalled_seconds_, 1.5);
        const double side = random_share(random) < 0.75 ? 1 : -1;
        dodge_ = turned(way, side * (1.2 + (1.6 * random_share(random))));
        dodge_ends_ = stalled_seconds_ + seconds;
        next_try_ = dodge_ends_ + patience;
        request_path();
    }
}

AgentStatus Traveller::status_under_way() const {
    if (path_status_ == PathStatus::unreachable) {
        return AgentStatus::unreachable;
    }
    const bool is_blocked = path_status_ == PathStatus::no_start || stalled_seconds_ > blocked_seconds;
    return is_blocked ? AgentStatus::blocked : AgentStatus::moving;
}

} // namespace gloam::navigation
