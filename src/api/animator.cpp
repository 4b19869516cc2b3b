#include <gloam/animator.h>

#include "animation/graph_player.h"
#include "api/figure.h"
#include "core/access.h"
#include "physics/simulation.h"

#include <gloam/locomotion.h>

#include <fmt/format.h>

#include <utility>

namespace gloam {
namespace {

using detail::Figure;

/// The entity's scene keeps it.
animation::GraphPlayer& player_of(const Entity& entity) {
    const Figure figure(entity);
    animation::GraphPlayer* player = figure.scene->graphs.find(figure.id);
    if (player == nullptr) {
        throw Error(fmt::format("entity '{}': its AnimationGraph has been removed", entity.name()));
    }
    return *player;
}

const animation::Outcome& outcome_of(const Entity& entity) {
    const std::shared_ptr physics = Figure(entity).scene->physics;
    const animation::GraphPlayer& player = player_of(entity);
    return physics && physics->is_stepping() ? player.last_step() : player.last_update();
}

glm::dvec3 scale_of(const Entity& entity) {
    const glm::dmat3 axes(entity.world_matrix());
    return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

} // namespace

template <>
std::optional<AnimationGraph> Entity::get<AnimationGraph>() const {
    const Figure figure(*this);
    const animation::GraphPlayer* player = figure.scene->graphs.find(figure.id);
    return player != nullptr ? std::optional(player->graph()) : std::nullopt;
}

template <>
void Entity::set<AnimationGraph>(const AnimationGraph& component) {
    const Figure figure(*this);
    figure.scene->graphs.set(figure.id, component);
}

template <>
void Entity::remove<AnimationGraph>() {
    const Figure figure(*this);
    figure.scene->graphs.remove(figure.id);
}

Animator::Animator(Entity entity) : entity_(std::move(entity)) {
    if (const Figure figure(entity_); figure.scene->graphs.find(figure.id) == nullptr) {
        entity_.set(AnimationGraph{});
    }
}

Animator::Animator(Entity entity, const AnimationGraph& graph) : entity_(std::move(entity)) {
    entity_.set(graph);
}

void Animator::set(std::string_view parameter, double value) {
    player_of(entity_).parameters().set(parameter, value);
}

double Animator::get(std::string_view parameter) const {
    const animation::Parameters& parameters = player_of(entity_).parameters();
    return parameters[parameters.index(parameter)];
}

void Animator::play(std::string_view name, const CrossFade& how) {
    player_of(entity_).layer(how.layer).play(std::string(name), how);
}

void Animator::stop(std::string_view layer, float fade) {
    player_of(entity_).layer(layer).stop(fade);
}

void Animator::set_weight(std::string_view layer, float weight, float fade) {
    player_of(entity_).layer(layer).set_weight(weight, fade);
}

float Animator::weight(std::string_view layer) const {
    return player_of(entity_).layer(layer).weight();
}

std::string Animator::state(std::string_view layer) const {
    return player_of(entity_).layer(layer).current().state()->settings.name;
}

double Animator::phase(std::string_view layer) const {
    return player_of(entity_).layer(layer).current().phase();
}

BlendView Animator::blend(std::string_view layer) const {
    return player_of(entity_).layer(layer).current().view();
}

std::vector<AnimationEvent> Animator::events() const {
    return outcome_of(entity_).events;
}

RootMotion Animator::root_motion() const {
    return outcome_of(entity_).root_motion;
}

void Animator::follow(const Movement& movement) {
    player_of(entity_).parameters().follow(movement);
}

Entity find_bone(const Entity& figure, std::string_view name) {
    const Figure live(figure);
    const detail::EntityId bone = animation::find_bone(live.scene->world, live.id, std::string(name));
    return detail::Access::make<Entity>(live.scene, static_cast<std::uint64_t>(bone));
}

void attach(Entity object, const Entity& figure, std::string_view bone, const Transform& offset) {
    const Entity holder = find_bone(figure, bone);
    glm::dvec3 units = scale_of(figure) / scale_of(holder);
    units = std::isnormal(units.x * units.y * units.z) ? units : glm::dvec3(1);
    const Transform before = object.transform();
    object.set_transform({offset.position * units, offset.rotation, offset.scale * glm::vec3(units)});
    try {
        object.set_parent(holder);
    } catch (const Error&) {
        object.set_transform(before);
        throw;
    }
}

} // namespace gloam
