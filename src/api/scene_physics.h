#pragma once

// Joins a scene to its simulation.

#include "api/scene_state.h"
#include "core/access.h"
#include "physics/simulation.h"

#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>

namespace gloam::detail {

inline Entity make_entity(const std::weak_ptr<SceneState>& scene, EntityId id) {
    return Access::make<Entity>(scene, static_cast<std::uint64_t>(id));
}

/// Throws `Error`, with the argument's name, unless it is in that scene.
EntityId id_in(const std::shared_ptr<SceneState>& scene, const Entity& entity, std::string_view name);

/// Makes it on first use.
physics::Simulation& simulation_of(SceneState& scene);
physics::Simulation::Host physics_host(SceneState& scene);

template <class T>
using Stored = std::conditional_t<std::same_as<T, Joint>, physics::JointComponent, T>;

template <PhysicsComponent T>
std::optional<T> get_physics(const SceneState& scene, EntityId id) {
    const Stored<T>* stored = scene.physics ? scene.physics->find<Stored<T>>(id) : nullptr;
    if constexpr (std::same_as<T, Joint>) {
        return stored != nullptr ? std::optional(stored->joint) : std::nullopt;
    } else {
        return stored != nullptr ? std::optional(*stored) : std::nullopt;
    }
}

template <PhysicsComponent T>
void set_physics(const std::shared_ptr<SceneState>& scene, EntityId id, const T& component) {
    if constexpr (std::same_as<T, Joint>) {
        physics::JointComponent stored{component, std::nullopt};
        if (component.other != Entity()) {
            stored.other = id_in(scene, component.other, "other");
        }
        simulation_of(*scene).set(id, stored);
    } else {
        simulation_of(*scene).set(id, component);
    }
}

template <PhysicsComponent T>
void remove_physics(SceneState& scene, EntityId id) {
    if (scene.physics) {
        scene.physics->remove<Stored<T>>(id);
    }
}

} // namespace gloam::detail
