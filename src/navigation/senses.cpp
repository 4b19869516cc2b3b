#include "navigation/senses.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace gloam::navigation {
namespace {

/// Each stretch of this many metres that holds something solid counts as one wall.
constexpr double wall_thickness = 0.6;
/// A point on a surface is hidden only by what lies this much nearer, in metres.
constexpr double margin = 0.1;
constexpr int most_crossings = 64;

double head_height(const Character& character) {
    return character.height - (character.radius / 2);
}

} // namespace

Senses::Senses(detail::World& world, physics::Simulation& simulation, Crowd& crowd, EntityId id)
    : world_(&world), simulation_(&simulation), crowd_(&crowd), id_(id), agent_(&crowd.find(id)->agent),
      eye_(world.world_matrix(id)[3]), front_(world.world_matrix(id)[2]) {
    eye_.y += agent_->eye_height.value_or(head_height(crowd.character_of(id)));
}

bool Senses::sees(const glm::dvec3& point, std::optional<EntityId> target) const {
    const double distance = glm::distance(point, eye_);
    const double least_cosine = std::cos(glm::radians(agent_->sight_angle / 2.0)) - 1e-9;
    if (distance > agent_->sight_range ||
        glm::dot(point - eye_, front_) < least_cosine * distance * glm::length(front_)) {
        return false;
    }
    const glm::dvec3 way = (point - eye_) / std::max(distance, 1e-9);
    double reached = 0;
    for (int crossing = 0; crossing < most_crossings && reached < distance - margin; ++crossing) {
        const Hit hit = cast(eye_ + (way * reached), point - (way * margin), true);
        if (!hit || belongs(hit, target)) {
            return true;
        }
        if (!belongs(hit, id_)) {
            return false;
        }
        reached += hit->result.distance + margin;
    }
    return reached >= distance - margin;
}

bool Senses::sees(EntityId target) const {
    const glm::dvec3 origin = world_->world_matrix(target)[3];
    if (simulation_->find<Character>(target) == nullptr && crowd_->find(target) == nullptr) {
        return sees(origin, target);
    }
    const Character& figure = crowd_->character_of(target);
    return sees(origin + glm::dvec3(0, head_height(figure), 0), target) ||
           sees(origin + glm::dvec3(0, figure.height / 2, 0), target);
}

double Senses::hears(const NoiseEvent& noise, std::optional<EntityId> source) const {
    const double distance = glm::distance(noise.position, eye_);
    const glm::dvec3 way = (noise.position - eye_) / std::max(distance, 1e-9);
    double reach = double{noise.loudness} * agent_->hearing;
    double reached = 0;
    for (int crossing = 0; crossing < most_crossings && reach > distance && reached < distance - margin; ++crossing) {
        const Hit hit = cast(eye_ + (way * reached), noise.position - (way * margin), false);
        if (!hit) {
            break;
        }
        reach *= belongs(hit, source) || belongs(hit, id_) ? 1 : 1 - crowd_->settings().muffling;
        reached += hit->result.distance + wall_thickness;
    }
    return reach > 0 ? 1 - (distance / reach) : 0;
}

Senses::Hit Senses::cast(const glm::dvec3& from, const glm::dvec3& to, bool sees_dynamic) const {
    physics::Backend* backend = simulation_->backend();
    return backend != nullptr
               ? backend->cast(nullptr, {from}, to, {{.dynamic = sees_dynamic, .characters = false}, id_})
               : std::nullopt;
}

bool Senses::belongs(const Hit& hit, std::optional<EntityId> owner) const {
    std::optional<EntityId> above = owner ? hit->second : std::nullopt;
    while (above && above != owner) {
        above = world_->parent(*above);
    }
    return above.has_value();
}

} // namespace gloam::navigation
