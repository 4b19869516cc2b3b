#include <gloam/terrain.h>

#include "api/scene_state.h"
#include "physics/simulation.h"

#include <gloam/entity.h>
#include <gloam/error.h>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace gloam {

std::optional<GroundPoint> ground_at(const Entity& terrain, const glm::dvec3& position) {
    const std::optional<Terrain> component = terrain.get<Terrain>();
    if (!component) {
        throw Error("the entity has no terrain");
    }
    const HeightField& field = component->height_field;
    const glm::dmat4 to_world = terrain.world_matrix();
    const glm::dmat4 from_world = glm::inverse(to_world);
    const glm::dvec4 own = from_world * glm::dvec4(position, 1);
    const glm::vec2 place(own.x, own.z);
    if (!field || place != glm::clamp(place, glm::vec2(0), field.extent())) {
        return std::nullopt;
    }
    return GroundPoint{to_world * glm::dvec4(own.x, field.height_at(place), own.z, 1),
                       glm::normalize(glm::dvec3(field.normal_at(place)) * glm::dmat3(from_world))};
}

std::vector<detail::Tracks::Walker> detail::walkers_in(SceneState& scene) {
    std::vector<Tracks::Walker> walkers;
    if (scene.physics && !scene.world.holders<Grass>().empty()) {
        for (const auto& [id, character] : scene.physics->characters()) {
            if (scene.world.contains(id)) {
                walkers.push_back({id, {scene.world.world_matrix(id)[3], character.radius}});
            }
        }
    }
    return walkers;
}

} // namespace gloam
