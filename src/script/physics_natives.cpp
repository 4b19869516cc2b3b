// Queries, impulses and characters.

#include "script/game_state.h"
#include "script/records.h"

#include <array>

namespace gloam::script {
namespace {

constexpr int cost_of_query = 300;

/// With a radius of 0 it is a ray.
struct Query {
    QueryFilter filter{};
    float radius = 0;

    Query(Call& call, int index, bool takes_radius) {
        call.spend(cost_of_query);
        if (!call.has(index)) {
            return;
        }
        Records records(call);
        level::Form form;
        form.link("ignore", level::LinkKind::entity, "",
                  [this](const Json& id, const level::Scope& scope) { filter.ignore = scope.entity(id); });
        form.add("ignored_layers", &filter.ignored_layers, detail::physics_ignored_layers);
        form.add("stationary", &filter.stationary, {});
        form.add("kinematic", &filter.kinematic, {});
        form.add("dynamic", &filter.dynamic, {});
        form.add("characters", &filter.characters, {});
        form.add("triggers", &filter.triggers, {});
        if (takes_radius) {
            form.add("radius", &radius, {.min = 0});
        }
        records.read_options(form, index);
    }

    [[nodiscard]] Collider ball() const { return {.shape = ColliderShape::sphere, .radius = radius}; }
};

void cast_ray(Call& call) {
    const Physics& physics = call.game().physics;
    const glm::dvec3 from = call.vector(1);
    const glm::dvec3 to = call.vector(2);
    const Query query(call, 3, true);
    const std::optional<Hit> hit = query.radius > 0 ? physics.cast_shape(query.ball(), {from}, to, query.filter)
                                                    : physics.cast_ray(from, to, query.filter);
    if (!hit) {
        lua_pushnil(call.lua);
        return;
    }
    lua_newtable(call.lua);
    put(call.lua, "entity", hit->entity);
    put(call.lua, "collider", hit->collider);
    put(call.lua, "distance", hit->distance);
    put(call.lua, "point", hit->point);
    put(call.lua, "normal", glm::dvec3(hit->normal));
}

void overlaps(Call& call) {
    const Query query(call, 3, false);
    const Collider shape = call.type(2) == LUA_TNUMBER
                               ? Collider{.shape = ColliderShape::sphere, .radius = static_cast<float>(call.number(2))}
                               : Collider{.size = call.vector(2)};
    const std::vector<Entity> all = call.game().physics.overlaps(shape, {call.vector(1)}, query.filter);
    call.spend(64 * std::ssize(all));
    call.give(std::span(all));
}

/// Whatever a ray or a blast has found can be pushed, and what cannot move stays.
bool can_move(const Call& call, const Entity& entity) {
    if (!entity.get<Body>() && !entity.get<Character>()) {
        return false;
    }
    call.spend(cost_of_query);
    return true;
}

void add_impulse(Call& call) {
    const Entity entity = call.entity(1);
    const glm::vec3 impulse = call.vector(2);
    if (can_move(call, entity)) {
        call.game().physics.add_impulse(entity, impulse, call.has(3) ? std::optional(call.vector(3)) : std::nullopt);
    }
}

template <glm::vec3 (Physics::*Read)(const Entity&) const>
void give_motion(Call& call) {
    const Entity entity = call.entity(1);
    call.give(can_move(call, entity) ? glm::dvec3((call.game().physics.*Read)(entity)) : glm::dvec3(0));
}

void steer(Call& call) {
    CharacterIntent intent{.direction = call.vector(2)};
    if (call.has(3)) {
        glm::vec3 facing(0);
        level::Form form;
        form.add("run", &intent.run, {});
        form.add("jump", &intent.jump, {});
        form.add("facing", &facing, {});
        Records(call).read_options(form, 3);
        intent.facing = facing != glm::vec3(0) ? std::optional(facing) : std::nullopt;
    }
    call.game().physics.steer(call.entity(1), intent);
}

void give_movement(Call& call) {
    const Entity entity = call.entity(1);
    if (!entity.get<Character>()) {
        lua_pushnil(call.lua);
        return;
    }
    const CharacterState state = call.game().physics.character_state(entity);
    lua_newtable(call.lua);
    put(call.lua, "grounded", state.grounded);
    put(call.lua, "ground", state.ground);
    put(call.lua, "ground_normal", glm::dvec3(state.ground_normal));
    put(call.lua, "local_velocity", glm::dvec3(state.local_velocity));
    put(call.lua, "air_seconds", state.air_seconds);
    put(call.lua, "jumping", state.jumping);
    put(call.lua, "landing_speed", double{state.landing_speed});
}

constexpr auto physics_table = std::to_array<Native>({
    {"physics.cast_ray", cast_ray},
    {"physics.overlaps", overlaps},
    {"entity.add_impulse", add_impulse},
    {"entity.velocity?", give_motion<&Physics::velocity>},
    {"entity.velocity=", [](Call& call) { call.game().physics.set_velocity(call.entity(1), call.vector(2)); }},
    {"entity.spin?", give_motion<&Physics::spin>},
    {"entity.spin=", [](Call& call) { call.game().physics.set_spin(call.entity(1), call.vector(2)); }},
    {"entity.joint_position?",
     [](Call& call) { call.give(double{call.game().physics.joint_position(call.entity(1))}); }},
    {"entity.steer", steer},
    {"entity.movement?", give_movement},
});

} // namespace

std::span<const Native> physics_natives() {
    return physics_table;
}

} // namespace gloam::script
