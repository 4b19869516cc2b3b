#pragma once

#include "core/fields.h"
#include "physics/backend.h"

#include <map>
#include <optional>
#include <tuple>

namespace gloam::physics {

/// A `Joint`, with its other end as an ID.
struct JointComponent {
    Joint joint;
    std::optional<EntityId> other;
};

/// The physics components of a world's entities, as they were set.
class Components {
public:
    template <class T>
    [[nodiscard]] std::map<EntityId, T>& all() {
        return std::get<std::map<EntityId, T>>(maps_);
    }

    template <class T>
    [[nodiscard]] const T* find(EntityId id) const {
        const auto& map = std::get<std::map<EntityId, T>>(maps_);
        const auto found = map.find(id);
        return found != map.end() ? &found->second : nullptr;
    }

    /// These throw `Error` if the entity cannot take the component.
    static void check(const Collider& collider);
    void check(EntityId id, const Body& body) const;
    void check(EntityId id, const Character& character) const;
    static void check(EntityId id, const JointComponent& component);

    void erase(EntityId id);
    /// The nearest with a body or character, from the entity upward; itself if there is none.
    [[nodiscard]] EntityId owner(const detail::World& world, EntityId id) const;

private:
    std::tuple<std::map<EntityId, Collider>, std::map<EntityId, Body>, std::map<EntityId, Character>,
               std::map<EntityId, JointComponent>>
        maps_;
};

} // namespace gloam::physics
