#pragma once

#include "core/log.h"
#include "physics/components.h"
#include "physics/listeners.h"
#include "physics/placement.h"

#include <compare>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace gloam::physics {

struct ActorKey {
    EntityId entity{};
    bool is_alone = false; ///< A trigger or height field, which is no part of its entity's body.

    auto operator<=>(const ActorKey&) const = default;
};

/// One of the backend's bodies.
struct Actor {
    BodyHandle handle{};
    BodyType type = BodyType::stationary; ///< A character's is `dynamic`, since it too moves its entity.
    bool is_character = false;
    std::optional<EntityId> wearer{};
    Placement placement{}; ///< Its pose is the simulation's, which the entity's may lag behind.
    glm::dmat4 matrix{1};  ///< The entity's, when last seen.
    std::vector<Part> parts{};
    std::uint64_t version = 0; ///< Differs from that of every other shape that any actor has had.
};

/// Keeps the backend's bodies as the world's entities and components say, at a cost in proportion to what changes.
class Actors {
public:
    Actors(detail::World& world, Components& components, Log& log, int threads);

    /// The entity's components have changed. With `deep`, so has the body that its descendants belong to.
    void touch(EntityId id, bool deep);
    /// Catches up. What is beyond the backend's limits is left out, with a warning.
    void sync();
    /// Takes all that has moved since `sync` as the simulation's own doing. Returns the dynamic actors whose
    /// `matrix` that has changed.
    std::vector<EntityId> accept_moves();
    void teleport(const ActorKey& key, const Pose& pose);
    /// Forgets the backend, and all actors until the next `sync`.
    void reset();

    /// Null until there has been an actor.
    [[nodiscard]] Backend* backend() const { return backend_.get(); }
    [[nodiscard]] Actor* find(const ActorKey& key);
    [[nodiscard]] const std::map<ActorKey, Actor>& all() const { return actors_; }
    [[nodiscard]] const std::set<EntityId>& kinematic() const { return kinematic_; }
    /// Rises whenever an actor is rebuilt, or an entity with a joint changes.
    [[nodiscard]] std::uint64_t edits() const { return edits_; }
    void warn_once(const std::string& text);

    /// While no step will take a kinematic body after its entity, it is put there at once.
    bool is_paused = false;
    /// Called before an entity's body is replaced or removed, and when it is teleported.
    std::function<void(EntityId id, bool is_teleported)> on_disturbed;
    /// Called when an actor is about to be added, replaced, removed or teleported. They must only note its key.
    Listeners<ActorKey> change_listeners;

private:
    /// A collider, as its actor has it.
    struct Member {
        ActorKey key;
        Collider collider;
        Placement placement; ///< Within the actor's entity.

        bool operator==(const Member&) const = default;
    };

    void notice_collider(EntityId id);
    void notice_move(const ActorKey& key);
    [[nodiscard]] std::optional<Member> member(EntityId id) const;
    [[nodiscard]] std::optional<EntityId> wearer_of(EntityId id) const;
    [[nodiscard]] bool is_wanted(const ActorKey& key) const;
    [[nodiscard]] bool is_in_reach(const Pose& pose) const;
    void rebuild(const ActorKey& key);
    [[nodiscard]] std::optional<BodyHandle> add(const ActorKey& key, Actor& actor, std::optional<BodyHandle> old);

    detail::World* world_;
    Components* components_;
    Log* log_;
    BackendSettings settings_;
    std::unique_ptr<Backend> backend_;

    std::map<ActorKey, Actor> actors_;
    std::set<EntityId> kinematic_;
    std::map<EntityId, Member> members_;
    std::map<ActorKey, std::set<EntityId>> members_of_;
    std::map<EntityId, std::uint64_t> height_field_revisions_;
    std::vector<EntityId> pending_;
    std::set<ActorKey> stale_;
    std::set<std::string> warnings_;
    std::uint64_t edits_ = 0;
};

} // namespace gloam::physics
