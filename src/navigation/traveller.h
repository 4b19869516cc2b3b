#pragma once

#include "navigation/surface.h"

#include <gloam/navigation.h>

#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <vector>

namespace gloam::navigation {

inline glm::dvec2 level(const glm::dvec3& vector) {
    return {vector.x, vector.z};
}

/// One agent's way to its goal. It says where the agent wants to go, and leaves moving it to the crowd.
class Traveller {
public:
    /// Gives the spot from which an agent at that place should go on.
    using Finder = std::function<std::optional<Spot>(Surface&, const glm::dvec3&)>;

    /// Where the agent is in this step, and how it can move.
    struct Situation {
        glm::dvec3 position{0};
        double speed = 0;
        double acceleration = 0;
        bool is_grounded = true;
        /// The costlier checks are made only now and then.
        bool looks_around = false;
    };

    /// A path that it has is kept for as long as it leads near enough. `is_new` says that this is no entity that has
    /// just moved.
    void aim(const glm::dvec3& goal, double within, bool is_new);
    void halt();
    [[nodiscard]] bool has_goal() const { return status_ != AgentStatus::idle; }
    [[nodiscard]] const glm::dvec3& goal() const { return goal_; }
    [[nodiscard]] AgentStatus status() const { return status_; }
    [[nodiscard]] double distance() const { return left_; }
    [[nodiscard]] std::vector<glm::dvec3> route() const;

    /// These come in this order in each step.
    void begin_step(const std::shared_ptr<Surface>& surface, const Situation& now, double seconds);
    /// For how many seconds it has needed a path; unset if it does not.
    [[nodiscard]] std::optional<double> waiting() const { return waiting_; }
    void plan(const Finder& finder, std::int64_t& effort);
    /// Its velocity, if nothing were in the way.
    glm::dvec2 wish(const Finder& finder, std::mt19937_64& random);
    /// Others have reached its goal and are in its way: it stops here, unless it is still getting on.
    void settle();
    /// Where that velocity takes it in that time, without leaving the surface. Unset if it has none.
    std::optional<glm::dvec3> keep_to_surface(const Finder& finder, const glm::dvec2& velocity, double seconds);

private:
    struct Corner {
        glm::dvec3 place;
        double beyond; ///< Metres from it to the path's end.
    };

    /// Moves its spot after it. False if there is no surface near.
    bool track(const Finder& finder);
    void request_path() { waiting_ = waiting_.value_or(0); }
    [[nodiscard]] bool is_goal_stale() const;
    void check_path();
    void pass_corners();
    void end_path();
    [[nodiscard]] double cruising_speed() const;
    void watch_headway(const glm::dvec2& way, std::mt19937_64& random);
    [[nodiscard]] AgentStatus status_under_way() const;

    std::shared_ptr<Surface> surface_;
    Situation now_;
    double seconds_ = 0;
    Spot spot_;
    std::uint64_t spot_revision_ = 0;
    bool is_tracked_ = false; ///< In this step.
    bool is_lost_ = false;
    bool has_jumped_ = false; ///< Its spot has been found anew since the path was checked.

    AgentStatus status_ = AgentStatus::idle;
    glm::dvec3 goal_{0};
    double within_ = 0;
    std::optional<double> waiting_;

    std::vector<Corner> corners_; ///< The next is the last.
    PathStatus path_status_ = PathStatus::no_start;
    glm::dvec3 path_goal_{0};
    std::uint64_t path_revision_ = 0;
    double path_age_ = 0;
    double left_ = 0;
    glm::dvec3 stop_{0}; ///< Where its path ended.

    double least_left_ = 0;
    double left_at_try_ = 0; ///< The most since it last asked whether it is stuck.
    double stalled_seconds_ = 0;
    double next_try_ = 0;
    double dodge_ends_ = 0; ///< Like `next_try_`, in stalled seconds.
    glm::dvec2 dodge_{0};
};

} // namespace gloam::navigation
