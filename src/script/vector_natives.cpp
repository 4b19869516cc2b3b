// `vec`: three numbers that never change.

#include "level/placement.h"
#include "script/call.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <array>
#include <cmath>

namespace gloam::script {
namespace {

/// As with numbers, arithmetic takes infinities.
glm::dvec3 operand(const Call& call, int index) {
    const glm::dvec3* vec = call.has(index) ? to_vec(call.lua, index) : nullptr;
    return vec != nullptr ? *vec : call.vector(index);
}

glm::dvec3 factor(const Call& call, int index) {
    return call.type(index) == LUA_TNUMBER ? glm::dvec3(lua_tonumber(call.lua, index)) : operand(call, index);
}

void make(Call& call) {
    if (call.count() <= 1) {
        call.give(call.count() == 0 ? glm::dvec3(0) : factor(call, 1));
        return;
    }
    glm::dvec3 vec(0);
    for (int axis = 0; axis < 3; ++axis) {
        call.expect(call.type(axis + 1) == LUA_TNUMBER, axis + 1, "three numbers for a vec");
        vec[axis] = lua_tonumber(call.lua, axis + 1);
    }
    call.give(vec);
}

void part(Call& call) {
    const glm::dvec3 vec = operand(call, 1);
    if (call.type(2) == LUA_TNUMBER) {
        const lua_Integer index = lua_tointeger(call.lua, 2);
        index >= 1 && index <= 3 ? call.give(vec[static_cast<int>(index) - 1]) : lua_pushnil(call.lua);
        return;
    }
    const std::string_view key = call.text(2);
    if (key != "x" && key != "y" && key != "z") {
        throw Error(fmt::format("a vec has no '{}'", key));
    }
    call.give(vec[key[0] - 'x']);
}

void equals(Call& call) {
    const glm::dvec3* first = to_vec(call.lua, 1);
    const glm::dvec3* second = to_vec(call.lua, 2);
    call.give(first != nullptr && second != nullptr && *first == *second);
}

void describe_vector(Call& call) {
    const glm::dvec3 vec = operand(call, 1) + 0.0;
    call.give(fmt::format("vec({:.7g}, {:.7g}, {:.7g})", vec.x, vec.y, vec.z));
}

void normalized(Call& call) {
    const glm::dvec3 vec = operand(call, 1);
    call.give(std::isnormal(glm::length(vec)) ? glm::normalize(vec) : glm::dvec3(0));
}

void toward(Call& call) {
    const glm::dvec3 from = operand(call, 1);
    const glm::dvec3 to = operand(call, 2);
    const double distance = glm::distance(from, to);
    call.give(distance <= call.number(3) || distance == 0 ? to : glm::mix(from, to, call.number(3) / distance));
}

void angle(Call& call) {
    const glm::dvec3 first = operand(call, 1);
    const glm::dvec3 second = operand(call, 2);
    call.give(glm::degrees(std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second))));
}

void rotated(Call& call) {
    const glm::dquat turn = call.has(3) ? glm::angleAxis(glm::radians(call.number(3)), call.direction(2))
                                        : glm::dquat(level::rotation_from(call.vector(2)));
    call.give(turn * operand(call, 1));
}

void unpack(Call& call) {
    const glm::dvec3 vec = operand(call, 1);
    call.give(vec.x, vec.y, vec.z);
}

constexpr auto vector_table = std::to_array<Native>({
    {"vec", make},
    {"vec_part", part},
    {"vec_add", [](Call& call) { call.give(operand(call, 1) + operand(call, 2)); }},
    {"vec_sub", [](Call& call) { call.give(operand(call, 1) - operand(call, 2)); }},
    {"vec_mul", [](Call& call) { call.give(factor(call, 1) * factor(call, 2)); }},
    {"vec_div", [](Call& call) { call.give(factor(call, 1) / factor(call, 2)); }},
    {"vec_unm", [](Call& call) { call.give(-operand(call, 1)); }},
    {"vec_eq", equals},
    {"vec_tostring", describe_vector},
    {"vec.length", [](Call& call) { call.give(glm::length(operand(call, 1))); }},
    {"vec.distance", [](Call& call) { call.give(glm::distance(operand(call, 1), operand(call, 2))); }},
    {"vec.dot", [](Call& call) { call.give(glm::dot(operand(call, 1), operand(call, 2))); }},
    {"vec.cross", [](Call& call) { call.give(glm::cross(operand(call, 1), operand(call, 2))); }},
    {"vec.lerp", [](Call& call) { call.give(glm::mix(operand(call, 1), operand(call, 2), call.number(3))); }},
    {"vec.normalized", normalized},
    {"vec.toward", toward},
    {"vec.angle", angle},
    {"vec.rotated", rotated},
    {"vec.to_rotation", [](Call& call) { call.give(rotation_toward(call.direction(1))); }},
    {"vec.unpack", unpack},
});

} // namespace

glm::dvec3 rotation_toward(const glm::dvec3& way) {
    return glm::degrees(glm::dvec3(std::atan2(way.y, std::hypot(way.x, way.z)), std::atan2(0 - way.x, 0 - way.z), 0));
}

std::span<const Native> vector_natives() {
    return vector_table;
}

} // namespace gloam::script
