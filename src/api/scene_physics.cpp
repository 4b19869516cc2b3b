#include "api/scene_physics.h"

#include <gloam/locomotion.h>

#include <fmt/format.h>

namespace gloam::detail {
namespace {

/// Of the character that the entity is, or is below.
std::optional<Movement> movement_of(SceneState& scene, EntityId id) {
    for (std::optional above = id; above; above = scene.world.parent(*above)) {
        const physics::Actor* actor =
            scene.physics->find<Character>(*above) != nullptr ? scene.physics->actor(*above) : nullptr;
        if (actor != nullptr && actor->is_character) {
            return scene.physics->backend()->character(actor->handle).result.movement();
        }
    }
    return std::nullopt;
}

} // namespace

EntityId id_in(const std::shared_ptr<SceneState>& scene, const Entity& entity, std::string_view name) {
    const EntityId id{entity.id()};
    if (!entity || entity != make_entity(scene, id)) {
        throw Error(fmt::format("{}: is not an entity of this scene", name));
    }
    return id;
}

physics::Simulation& simulation_of(SceneState& scene) {
    if (!scene.physics) {
        scene.physics =
            std::make_shared<physics::Simulation>(scene.world, scene.settings.physics, scene.engine->log,
                                                  static_cast<int>(scene.engine->jobs.thread_count()), scene.time);
    }
    return *scene.physics;
}

physics::Simulation::Host physics_host(SceneState& scene) {
    return {.set_time = [&scene](double time) { scene.time = time; },
            .pose = [&scene](EntityId id, double time) { return scene.animator.pose(id, time); },
            .rings = &scene.rings,
            .begin_step = [&scene] { scene.graphs.begin_step(scene.engine->jobs); },
            .end_step =
                [&scene](double seconds) {
                    scene.graphs.step(seconds, std::bind_front(movement_of, std::ref(scene)), scene.engine->jobs);
                }};
}

} // namespace gloam::detail
