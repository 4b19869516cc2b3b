// Terrain, water and effects.

#include "api/scene_physics.h"
#include "script/game_state.h"
#include "script/records.h"

#include <gloam/terrain.h>

#include <glm/matrix.hpp>

#include <array>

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
        if (!dab.terrain.paint || layer < 1 || layer > dab.terrain.paint.data().channels) {
            throw Error("the terrain has no paint for the layer " + std::to_string(layer));
        }
        dab.terrain.paint.cover(dab.brush, layer - 1);
    }
}

constexpr auto natives = std::to_array<Native>({
    {"terrain.at", terrain_at},
    {"terrain.crater", shift<&HeightField::crater>},
    {"terrain.raise", shift<&HeightField::raise>},
    {"terrain.flatten", flatten},
    {"terrain.smooth", smooth},
    {"terrain.paint", paint},
});

} // namespace

std::span<const Native> outdoor_natives() {
    return natives;
}

} // namespace gloam::script
