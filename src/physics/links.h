#pragma once

#include "physics/actors.h"

#include <map>
#include <optional>

namespace gloam::physics {

/// Keeps the backend's joints as the components say. A joint outlives the rebuilding of its bodies.
class Links {
public:
    struct Link {
        JointComponent component;
        std::optional<JointHandle> handle{}; ///< Unset while an end has no body.
        // The rest is known from its first making until an end is teleported or changes.
        std::optional<EntityId> body{};
        std::optional<EntityId> other{};
        Pose frame{};
        Pose other_frame{};
    };

    Links(detail::World& world, Components& components, Actors& actors);

    /// The entity's joint has been set or removed.
    void touch(EntityId id);
    /// After `Actors::sync`.
    void sync();
    /// Before `Actors::reset`.
    void reset();

    [[nodiscard]] const std::map<EntityId, Link>& all() const { return links_; }

private:
    void release(Link& link);
    void make(EntityId id, Link& link);

    detail::World* world_;
    Components* components_;
    Actors* actors_;
    std::map<EntityId, Link> links_;
    std::uint64_t edits_seen_ = 0;
    bool is_stale_ = false;
};

} // namespace gloam::physics
