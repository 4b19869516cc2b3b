// Terrain, water and effects.

#include "api/scene_physics.h"
#include "io/input.h"
#include "script/game_state.h"
#include "script/records.h"

#include <gloam/decal.h>
#include <gloam/effects.h>
#include <gloam/terrain.h>
#include <gloam/water.h>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <iterator>

namespace gloam::script {
namespace {

std::vector<Entity> terrains(const Call& call) {
    const auto& scene = detail::Access::state(call.game().scene);
    std::vector<Entity> all;
    for (const detail::EntityId id : scene->world.holders<Terrain>()) {
        call.spend(200);
        all.push_back(detail::make_entity(scene, id));
    }
    return all;
}

void terrain_at(Call& call) {
    const glm::dvec3 position = call.vector(1);
    for (const Entity& entity : terrains(call)) {
        if (const std::optional<GroundPoint> ground = ground_at(entity, position)) {
            lua_newtable(call.lua);
            put(call.lua, "entity", entity);
            put(call.lua, "point", ground->position);
            put(call.lua, "normal", glm::dvec3(ground->normal));
            return;
        }
    }
    lua_pushnil(call.lua);
}

/// A brush on one terrain, in that terrain's space.
struct Dab {
    Terrain terrain;
    Brush brush;
    float height;          ///< Of the place that was given.
    float units_per_metre; ///< Upward.
};

/// Takes a place and a radius, and at `options` a hardness and a strength.
std::vector<Dab> dabs(Call& call, int options) {
    constexpr std::int64_t cost_of_sample = 8;
    const glm::dvec4 position(call.vector(1), 1);
    Brush brush;
    level::Form form;
    form.add("hardness", &brush.hardness, {.min = 0, .max = 1});
    form.add("strength", &brush.strength, {.min = 0, .max = 1});
    Records(call).read_options(form, options);

    std::vector<Dab> all;
    for (const Entity& entity : terrains(call)) {
        const glm::dmat4 matrix = entity.world_matrix();
        const glm::vec3 own(glm::inverse(matrix) * position);
        const Terrain terrain = *entity.get<Terrain>();
        brush.center = {own.x, own.z};
        brush.radius = static_cast<float>(call.number(2) / glm::length(matrix[0]));
        if (const GridRect rect = terrain.height_field ? terrain.height_field.reach(brush) : GridRect();
            !rect.empty()) {
            const GridRect painted = terrain.paint ? terrain.paint.reach(brush) : GridRect();
            call.spend(cost_of_sample * std::max(rect.size.x * rect.size.y, painted.size.x * painted.size.y));
            all.push_back({terrain, brush, own.y, static_cast<float>(1 / glm::length(matrix[1]))});
        }
    }
    return all;
}

template <GridRect (HeightField::*Edit)(const Brush&, float)>
void shift(Call& call) {
    const auto metres = static_cast<float>(call.number(3));
    for (Dab& dab : dabs(call, 4)) {
        (dab.terrain.height_field.*Edit)(dab.brush, metres * dab.units_per_metre);
    }
}

void flatten(Call& call) {
    for (Dab& dab : dabs(call, 3)) {
        dab.terrain.height_field.flatten(dab.brush, dab.height);
    }
}

void smooth(Call& call) {
    for (Dab& dab : dabs(call, 3)) {
        dab.terrain.height_field.smooth(dab.brush);
    }
}

void paint(Call& call) {
    const auto layer = static_cast<int>(std::clamp(call.number(3), -1e6, 1e6));
    for (Dab& dab : dabs(call, 4)) {
        if (!dab.terrain.paint || layer < 0 || layer >= dab.terrain.paint.data().channels) {
            throw Error("the terrain has no paint for the layer " + std::to_string(layer));
        }
        dab.terrain.paint.cover(dab.brush, layer);
    }
}

void give_water(Call& call) {
    call.spend(500);
    const glm::dvec3 place = call.vector(1);
    const std::optional<WaterSurface> surface = water_at(call.game().scene, place);
    if (!surface) {
        lua_pushnil(call.lua);
        return;
    }
    lua_newtable(call.lua);
    put(call.lua, "point", glm::dvec3(place.x, surface->height, place.z));
    put(call.lua, "normal", glm::dvec3(surface->normal));
    put(call.lua, "velocity", glm::dvec3(surface->velocity));
}

void start_ripple(Call& call) {
    call.spend(1000);
    Ripple ripple;
    level::Form form;
    form.add_fields(ripple);
    Records(call).read_options(form, 2);
    call.give(add_ripple(call.game().scene, call.vector(1), ripple));
}

template <class Make>
struct Preset {
    std::string_view name;
    Make* make;
};

auto find_preset(const auto& presets, std::string_view name) {
    const auto name_of = [](const auto& preset) { return preset.name; };
    const auto found = std::ranges::find(presets, name, name_of);
    if (found == presets.end()) {
        std::vector<std::string_view> names;
        std::ranges::transform(presets, std::back_inserter(names), name_of);
        throw Error(fmt::format("expected one of {}, not {}", fmt::join(names, ", "), io::excerpt(name)));
    }
    return found->make;
}

void start_effect(Call& call) {
    static constexpr auto presets = std::to_array<Preset<Effect()>>({{"dust", effects::dust},
                                                                     {"explosion", effects::explosion},
                                                                     {"fire", effects::fire},
                                                                     {"muzzle_flash", effects::muzzle_flash},
                                                                     {"sandstorm", effects::sandstorm},
                                                                     {"smoke", effects::smoke},
                                                                     {"sparks", effects::sparks},
                                                                     {"tracer", effects::tracer}});
    constexpr std::size_t weight_of_effect = 32;
    call.spend(20'000);
    Records records(call);
    Json options = records.read_object(2);
    Effect effect = find_preset(presets, call.text(1))();
    const Entity parent = records.take_entity(options, "parent").value_or(Entity());
    if (const Json* brightness = level::member(options, "brightness")) {
        float factor = 1;
        level::slot_of("brightness", factor, {.min = 0}).read(*brightness, records.scope());
        effect.brightness *= factor;
        options.erase("brightness");
    }
    Entity made = play_effect(call.game().scene, effect, Records::place_in(options));
    made.set_parent(parent);
    call.game().behaviours->note_spawn(made, weight_of_effect);
    call.give(made);
}

/// Takes a name, any table with a `point`, a `normal` and perhaps an `entity`, and a width.
void mark(Call& call) {
    struct Mark {
        std::string_view name;
        Decal (*make)(float);
        double width;
    };
    static constexpr auto marks =
        std::to_array<Mark>({{"bullet_hole", decals::bullet_hole, 0.12}, {"scorch_mark", decals::scorch_mark, 2}});
    call.spend(5000);
    const auto make = find_preset(marks, call.text(1));
    const double width = call.number(3, std::ranges::find(marks, make, &Mark::make)->width);
    call.expect(call.type(2) == LUA_TTABLE, 2, "a hit");
    for (const char* key : {"entity", "point", "normal"}) {
        push_field(call.lua, 2, key);
    }
    const Entity entity = to_entity(call.lua, -3).value_or(Entity());
    const glm::dvec3* point = to_vec(call.lua, -2);
    const glm::dvec3* normal = to_vec(call.lua, -1);
    call.expect(point != nullptr && normal != nullptr, 2, "a hit, with a vec for its point and its normal");
    const Hit hit{.entity = entity ? entity : Entity(), .point = *point, .normal = *normal};
    lua_pop(call.lua, 3);
    const Entity made = leave_mark(call.game().scene, hit, make(static_cast<float>(width)));
    call.game().behaviours->note_spawn(made, 0);
    call.give(made);
}

constexpr auto outdoor_table = std::to_array<Native>({
    {"terrain.at", terrain_at},
    {"terrain.crater", shift<&HeightField::crater>},
    {"terrain.raise", shift<&HeightField::raise>},
    {"terrain.flatten", flatten},
    {"terrain.smooth", smooth},
    {"terrain.paint", paint},
    {"water.at", give_water},
    {"water.ripple", start_ripple},
    {"effects.play", start_effect},
    {"effects.stop", [](Call& call) { stop_effect(call.any_entity(1)); }},
    {"effects.mark", mark},
});

} // namespace

std::span<const Native> outdoor_natives() {
    return outdoor_table;
}

} // namespace gloam::script
