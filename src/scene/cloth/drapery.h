#pragma once

#include "scene/cloth/drape.h"
#include "scene/world.h"

#include <deque>
#include <map>

namespace gloam::detail {

/// The steps of one update of the scene.
struct ClothSpan {
    ClothSettings settings;
    std::uint32_t step_count = 0;
    std::uint32_t first_step = 0; ///< Since the last whole 60th of a second.
    std::vector<DrapeMove> moves{};

    [[nodiscard]] double step_seconds() const { return 1 / (60.0 * settings.substeps); }
    [[nodiscard]] double seconds() const { return step_count * step_seconds(); }
};

/// Follows a world's cloth as the clock advances, and keeps what the GPU needs to take the same steps later.
class Drapery {
public:
    /// Throws `Error` for settings out of range, or a mesh that is too large.
    void update(World& world, ClothSettings settings, const Wind& wind, double time);

    /// Oldest first.
    [[nodiscard]] const std::deque<ClothSpan>& backlog() const { return backlog_; }
    /// The oldest span has been simulated.
    void pop();

private:
    std::vector<ObstacleMove> move_obstacles(World& world);
    /// Null if it cannot be cloth as it is.
    std::shared_ptr<Drape> drape_for(World& world, EntityId id, const Posture& posture, const Drape* shown);
    void push(ClothSpan span);

    double time_ = 0; ///< Of the last span's end.
    std::map<EntityId, std::shared_ptr<Drape>> drapes_;
    std::map<EntityId, Obstacle> obstacles_;
    std::deque<ClothSpan> backlog_;
    double backlog_seconds_ = 0;
};

} // namespace gloam::detail
