#include "api/scene_physics.h"

#include <fmt/format.h>

namespace gloam::detail {

EntityId id_in(const std::shared_ptr<SceneState>& scene, const Entity& entity, std::string_view name) {
    const EntityId id{entity.id()};
    if (!entity || entity != make_entity(scene, id)) {
        throw Error(fmt::format("{}: is not an entity of this scene", name));
    }
    return id;
}

physics::Simulation& simulation_of(SceneState& scene) {
    if (!scene.physics) {
        scene.physics = std::make_shared<physics::Simulation>(
            scene.world, scene.engine->log, static_cast<int>(scene.engine->jobs.thread_count()), scene.time);
    }
    return *scene.physics;
}

physics::Simulation::Host physics_host(SceneState& scene) {
    return {.set_time = [&scene](double time) { scene.time = time; },
            .pose = [&scene](EntityId id, double time) { return scene.animator.pose(id, time); },
            .rings = &scene.rings};
}

} // namespace gloam::detail
