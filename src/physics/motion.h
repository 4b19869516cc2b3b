#pragma once

#include "physics/actors.h"

#include <map>
#include <span>

namespace gloam::physics {

/// Carries movement between entities and their bodies, and shows entities between two steps.
/// `Actors::sync` must come before `show`, `lead` and `follow`.
class Motion {
public:
    Motion(detail::World& world, Actors& actors) : world_(&world), actors_(&actors) {}

    /// Puts the entities at this share of the last step. What a user has set since stays.
    void show(double share);
    /// Notes where the kinematic entities are as a step begins.
    void begin_step();
    /// A clip has posed this kinematic entity as of the step's end.
    void note_posed(EntityId id) { kinematic_[id].is_posed = true; }
    /// Sends the kinematic bodies after their entities. A move from outside the steps is spread over `steps_left`.
    void lead(double seconds, std::uint64_t steps_left);
    /// Moves entities after their bodies.
    void follow(std::span<const Movement> movements);
    void reset();

    /// What a kinematic body moves its entity by.
    [[nodiscard]] Velocity& drive(EntityId id) { return kinematic_[id].drive; }

private:
    /// An entity's way over the last step, relative to its parent.
    struct Glide {
        Pose from;
        Pose to;
        Pose shown;
    };
    struct Kinematic {
        Velocity drive{};
        Pose start{}; ///< Relative to its parent.
        glm::dmat4 start_matrix{0};
        bool is_posed = false;
        bool is_moving = false;
    };

    void lead(EntityId id, Kinematic& kinematic, double seconds, std::uint64_t steps_left);
    void write(EntityId id);

    detail::World* world_;
    Actors* actors_;
    std::map<EntityId, Glide> glides_;
    std::map<EntityId, Kinematic> kinematic_;
    double share_ = 1;
};

} // namespace gloam::physics
