#pragma once

#include "navigation/avoidance.h"
#include "navigation/traveller.h"

#include <gloam/navigation.h>

#include <map>
#include <memory>
#include <optional>
#include <random>
#include <vector>

namespace gloam::navigation {

/// An entity with an `Agent`.
struct Member {
    Agent agent{};
    Traveller traveller{};
    std::optional<EntityId> followed{};
    double within = 0;
    bool runs = false;
    std::optional<glm::dvec3> faced{};
    std::optional<HeardNoise> heard{};

    glm::dvec2 velocity{0};
    bool is_steered = false; ///< Its character's intent is the crowd's.
};

/// One scene's surfaces and agents.
class Crowd {
public:
    /// It follows `settings`, which must outlive it.
    Crowd(detail::World& world, const NavigationSettings& settings, physics::Simulation& simulation, Jobs& jobs);
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;

    /// Takes in any change. Throws `Error`, and changes nothing, for a value out of range. So does `set`.
    const NavigationSettings& settings();

    void set(EntityId id, const Agent& agent);
    void remove(EntityId id);
    /// Null if it is no agent.
    Member* find(EntityId id);
    /// Some may have been destroyed since the last step.
    std::map<EntityId, Member>& members() { return members_; }
    /// With the entity's position, for a goal that follows one.
    void send(EntityId id, const glm::dvec3& goal, bool is_new);

    /// It has caught up with the scene.
    Surface& surface(const Character& walker);
    /// Around all that surfaces are made from.
    [[nodiscard]] Bounds bounds() const { return solids_ ? solids_->bounds() : Bounds(); }
    /// The nearest spot, unless a wall lies between and another is clear.
    std::optional<Spot> find_start(Surface& surface, const glm::dvec3& position, std::optional<EntityId> walker = {});

    /// The entity's own, or else the default.
    [[nodiscard]] const Character& character_of(EntityId id) const;

    std::mt19937_64 random{}; // NOLINT(bugprone-random-generator-seed): replays must repeat
    /// Of all searches so far.
    std::int64_t effort = 0;

private:
    /// What one step knows of a mover.
    struct Turn {
        EntityId id{};
        Member* member = nullptr; ///< Null for a character that is no agent.
        const Character* character = nullptr;
        std::optional<physics::BodyHandle> handle{};
        glm::dvec3 position{0};
        double speed = 0;
        glm::dvec2 velocity{0};
    };

    void step(const PhysicsStep& step);
    void refresh(bool follows_motion);
    const std::shared_ptr<Surface>& shared_surface(const Character& walker);
    void touch_branch(EntityId id);
    void add_turn(EntityId id, Member* member, const PhysicsStep& step);
    void plan_paths();
    void choose_velocity(std::size_t index, const Neighbourhood& neighbourhood);
    void steer(Turn& turn);
    void glide(Turn& turn, double seconds);
    [[nodiscard]] Traveller::Finder finder_for(EntityId id);

    detail::World* world_;
    physics::Simulation* simulation_;
    Jobs* jobs_;
    const NavigationSettings* wanted_;
    NavigationSettings settings_;
    std::optional<Solids> solids_; ///< Made with the first surface.
    std::map<Profile, std::shared_ptr<Surface>> surfaces_;
    std::pair<Character, std::shared_ptr<Surface>> last_used_;
    std::map<EntityId, Member> members_;
    std::shared_ptr<void> stepping_;
    std::int64_t allowance_ = 0; ///< Of effort for agents' searches. One may overdraw it.

    // Kept between steps for their memory.
    std::vector<Turn> turns_;
    std::vector<Mover> movers_;
    std::vector<std::size_t> neighbours_;
    std::vector<Mover> avoided_;
};

} // namespace gloam::navigation
