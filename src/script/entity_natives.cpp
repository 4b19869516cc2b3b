// Finding, making, moving and destroying entities.

#include "level/placement.h"
#include "script/playthrough.h"
#include "script/records.h"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <array>
#include <cmath>

namespace gloam::script {
namespace {

constexpr int most_message_values = 32;

glm::dvec3 unit(const glm::dvec3& way) {
    return std::isnormal(glm::length(way)) ? glm::normalize(way) : glm::dvec3(0);
}

glm::dvec3 from_world(const Entity& space, const glm::dvec3& point) {
    return space ? glm::dvec3(glm::inverse(space.world_matrix()) * glm::dvec4(point, 1)) : point;
}

glm::dquat world_rotation(Entity entity) {
    glm::dquat rotation(1, 0, 0, 0);
    for (; entity; entity = entity.parent()) {
        rotation = glm::dquat(entity.transform().rotation) * rotation;
    }
    return rotation;
}

template <class Part, class Value>
void change(Call& call, Part Transform::* part, const Value& value) {
    Entity entity = call.entity(1);
    Transform transform = entity.transform();
    transform.*part = Part(value);
    call.game().playthrough->glides.note(entity);
    entity.set_transform(transform);
}

/// The front of a character or an agent is +Z, and all else looks along -Z.
bool is_figure(const Entity& entity) {
    return entity.get<Character>() || entity.get<Agent>();
}

template <int X, int Y, int Z>
void give_axis(Call& call) {
    const Entity entity = call.entity(1);
    const double side = is_figure(entity) ? -1 : 1;
    call.give(unit(world_rotation(entity) * glm::dvec3(X * side, Y, Z * side)));
}

void look_at(Call& call) {
    const Entity entity = call.entity(1);
    glm::dvec3 way = call.vector(2) - glm::dvec3(entity.world_matrix()[3]);
    way = is_figure(entity) ? glm::dvec3(-way.x, 0, -way.z) : way;
    if (unit(way) != glm::dvec3(0)) {
        const glm::dquat rotation(level::rotation_from(rotation_toward(way)));
        change(call, &Transform::rotation, glm::inverse(world_rotation(entity.parent())) * rotation);
    }
}

void rotate(Call& call) {
    const glm::dquat turn = glm::angleAxis(glm::radians(call.number(3)), call.direction(2));
    change(call, &Transform::rotation, glm::normalize(turn * glm::dquat(call.entity(1).transform().rotation)));
}

void give_extras(Call& call) {
    const Entity entity = call.entity(1);
    const level::Stage& stage = *call.game().stage;
    const level::Id id = stage.owner(entity);
    const Json* record = stage.entity(id) == entity ? stage.scope().source().document.find(id) : nullptr;
    if (const Json* extras = record != nullptr ? level::member(*record, "extras") : nullptr) {
        push_json(call.lua, *extras);
    } else {
        push_json(call.lua, entity.extras().empty() ? Json::object() : level::parse_json(entity.extras()));
    }
}

void find_below(Call& call) {
    const std::string_view name = call.text(2);
    const std::vector<Entity> all = branch_of(call.entity(1));
    call.spend(16 * std::ssize(all));
    const auto found = std::find_if(all.begin() + 1, all.end(), [&](const Entity& it) { return it.name() == name; });
    call.give(found != all.end() ? *found : Entity());
}

void find_all(Call& call) {
    std::vector<Entity> all = call.game().scene.entities();
    call.spend(32 * std::ssize(all));
    if (call.has(1)) {
        std::erase_if(all, [name = call.text(1)](const Entity& entity) { return entity.name() != name; });
    }
    call.give(std::span<const Entity>(all));
}

void spawn(Call& call) {
    Records records(call);
    const bool names_prefab = call.type(1) == LUA_TSTRING;
    call.expect(call.has(1), 1, "a prefab's path or a table");
    Json record = records.read_object(names_prefab ? 2 : 1);
    if (names_prefab) {
        record["prefab"] = call.text(1);
    }
    const Entity parent = records.take_entity(record, "parent").value_or(Entity());
    Entity made;
    records.at_call([&] { made = call.game().stage->spawn(records.entity_record(record), records.scope(), parent); });
    call.game().behaviours->note_spawn(made, records.values() / 64);
    call.give(made);
}

void destroy(Call& call) {
    if (Entity entity = call.any_entity(1)) {
        entity.destroy();
    }
}

/// The message starts at the argument `first`.
void send(Call& call, std::optional<Entity> target, int first) {
    const std::string_view name = call.text(first);
    if (call.count() - first > most_message_values) {
        throw Error(fmt::format("the message '{}' may have {} values", name, most_message_values));
    }
    lua_newtable(call.lua);
    for (int index = first; index <= call.count(); ++index) {
        lua_pushvalue(call.lua, index);
        lua_rawseti(call.lua, -2, index - first + 1);
    }
    push(call.lua, lua_Integer{call.count() - first + 1});
    lua_rawseti(call.lua, -2, 0);
    call.game().behaviours->send(std::move(target), Ref(call.lua));
}

void describe(Call& call) {
    const Entity entity = call.any_entity(1);
    call.give(entity ? fmt::format("entity '{}'", entity.name()) : "a destroyed entity");
}

constexpr auto entity_table = std::to_array<Native>({
    {"scene.find", [](Call& call) { call.give(call.game().scene.find(call.text(1))); }},
    {"scene.find_all", find_all},
    {"scene.spawn", spawn},
    {"scene.broadcast", [](Call& call) { send(call, std::nullopt, 1); }},
    {"describe_entity", describe},
    {"entity.exists?", [](Call& call) { call.give(static_cast<bool>(call.any_entity(1))); }},
    {"entity.name?", [](Call& call) { call.give(call.any_entity(1) ? call.entity(1).name() : ""); }},
    {"entity.name=", [](Call& call) { call.entity(1).set_name(std::string(call.text(2))); }},
    {"entity.extras?", give_extras},
    {"entity.script?", [](Call& call) { call.game().behaviours->push_self(call.lua, call.any_entity(1)); }},
    {"entity.parent?", [](Call& call) { call.give(call.entity(1).parent()); }},
    {"entity.parent=", [](Call& call) { call.entity(1).set_parent(call.entity_or_none(2)); }},
    {"entity.children?", [](Call& call) { call.give(std::span<const Entity>(call.entity(1).children())); }},
    {"entity.find", find_below},
    {"entity.destroy", destroy},
    {"entity.send", [](Call& call) { send(call, call.any_entity(1), 2); }},
    {"entity.position?", [](Call& call) { call.give(call.entity(1).transform().position); }},
    {"entity.position=", [](Call& call) { change(call, &Transform::position, call.vector(2)); }},
    {"entity.rotation?", [](Call& call) { call.give(level::degrees_of(call.entity(1).transform().rotation)); }},
    {"entity.rotation=", [](Call& call) { change(call, &Transform::rotation, level::rotation_from(call.vector(2))); }},
    {"entity.scale?", [](Call& call) { call.give(glm::dvec3(call.entity(1).transform().scale)); }},
    {"entity.scale=",
     [](Call& call) {
         change(call, &Transform::scale, call.type(2) == LUA_TNUMBER ? glm::dvec3(call.number(2)) : call.vector(2));
     }},
    {"entity.world_position?", [](Call& call) { call.give(glm::dvec3(call.entity(1).world_matrix()[3])); }},
    {"entity.world_position=",
     [](Call& call) { change(call, &Transform::position, from_world(call.entity(1).parent(), call.vector(2))); }},
    {"entity.world_rotation?",
     [](Call& call) { call.give(level::degrees_of(glm::quat(world_rotation(call.entity(1))))); }},
    {"entity.world_rotation=",
     [](Call& call) {
         change(call, &Transform::rotation,
                glm::inverse(world_rotation(call.entity(1).parent())) *
                    glm::dquat(level::rotation_from(call.vector(2))));
     }},
    {"entity.forward?", give_axis<0, 0, -1>},
    {"entity.right?", give_axis<1, 0, 0>},
    {"entity.up?", give_axis<0, 1, 0>},
    {"entity.to_world",
     [](Call& call) { call.give(glm::dvec3(call.entity(1).world_matrix() * glm::dvec4(call.vector(2), 1))); }},
    {"entity.to_local", [](Call& call) { call.give(from_world(call.entity(1), call.vector(2))); }},
    {"entity.look_at", look_at},
    {"entity.rotate", rotate},
});

} // namespace

std::span<const Native> entity_natives() {
    return entity_table;
}

} // namespace gloam::script
