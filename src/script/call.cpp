#include "script/call.h"

#include "script/sandbox.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <memory>

namespace gloam::script {
namespace {

/// Scripts can reach no userdata but these.
enum class Tag { vec, entity };

template <class Value>
struct Tagged {
    Tag tag;
    Value value;
};

template <class Value>
void push_tagged(lua_State* lua, Tag tag, const Value& value, const Ref& metatable) {
    std::construct_at(static_cast<Tagged<Value>*>(lua_newuserdatauv(lua, sizeof(Tagged<Value>), 0)),
                      Tagged<Value>{tag, value});
    metatable.push(lua);
    lua_setmetatable(lua, -2);
}

template <class Value>
const Value* to_tagged(lua_State* lua, int index, Tag tag) {
    const void* data = lua_type(lua, index) == LUA_TUSERDATA ? lua_touserdata(lua, index) : nullptr;
    return data != nullptr && *static_cast<const Tag*>(data) == tag ? &static_cast<const Tagged<Value>*>(data)->value
                                                                    : nullptr;
}

} // namespace

detail::GameState& Call::game() const {
    if (!sandbox_->is_in_game()) {
        throw Error("a file's top level cannot reach the game; do this in start");
    }
    return *sandbox_->game();
}

void Call::spend(std::int64_t instructions) const {
    sandbox_->budget().spend(instructions);
}

void Call::expect(bool is_right, int index, std::string_view expected) const {
    if (!is_right) {
        throw Error(fmt::format("expected {}, not {}", expected, has(index) ? describe_value(lua, index) : "nil"));
    }
}

bool Call::boolean(int index) const {
    expect(type(index) == LUA_TBOOLEAN, index, "true or false");
    return lua_toboolean(lua, index) != 0;
}

double Call::number(int index) const {
    expect(type(index) == LUA_TNUMBER, index, "a number");
    const double value = lua_tonumber(lua, index);
    if (!std::isfinite(value)) {
        throw Error(fmt::format("expected a finite number, not {}", value));
    }
    return value;
}

std::string_view Call::bytes(int index) const {
    expect(type(index) == LUA_TSTRING, index, "a string");
    return to_bytes(lua, index);
}

std::string_view Call::text(int index) const {
    return checked_text(bytes(index));
}

glm::dvec3 Call::vector(int index) const {
    const glm::dvec3* vec = has(index) ? to_vec(lua, index) : nullptr;
    glm::dvec3 value = vec != nullptr ? *vec : glm::dvec3(0);
    if (vec == nullptr) {
        expect(type(index) == LUA_TTABLE && lua_rawlen(lua, index) == 3, index, "a vec");
        for (int axis = 0; axis < 3; ++axis) {
            expect(lua_rawgeti(lua, index, axis + 1) == LUA_TNUMBER, index, "a vec");
            value[axis] = lua_tonumber(lua, -1);
            lua_pop(lua, 1);
        }
    }
    if (!std::isfinite(value.x + value.y + value.z)) {
        throw Error(fmt::format("expected a finite vec, not vec({}, {}, {})", value.x, value.y, value.z));
    }
    return value;
}

glm::dvec3 Call::direction(int index) const {
    const glm::dvec3 value = vector(index);
    if (!std::isnormal(glm::length(value))) {
        throw Error("a direction must not be zero");
    }
    return glm::normalize(value);
}

Entity Call::any_entity(int index) const {
    const std::optional<Entity> found = has(index) ? to_entity(lua, index) : std::nullopt;
    expect(found.has_value(), index, index == 1 ? "an entity (a method is called with ':')" : "an entity");
    return *found;
}

Entity Call::entity(int index) const {
    Entity found = any_entity(index);
    if (!found) {
        throw Error("the entity has been destroyed");
    }
    return found;
}

void push(lua_State* lua, bool value) {
    lua_pushboolean(lua, static_cast<int>(value));
}

void push(lua_State* lua, double value) {
    lua_pushnumber(lua, value);
}

void push(lua_State* lua, lua_Integer value) {
    lua_pushinteger(lua, value);
}

void push(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

void push(lua_State* lua, const glm::dvec3& vector) {
    push_tagged(lua, Tag::vec, vector, Sandbox::of(lua).types().vec);
}

void push(lua_State* lua, const Entity& entity) {
    if (entity == Entity()) {
        lua_pushnil(lua);
        return;
    }
    const Sandbox::Types& types = Sandbox::of(lua).types();
    const auto key = static_cast<lua_Integer>(entity.id());
    types.known_entities.push(lua);
    if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_tagged(lua, Tag::entity, entity.id(), types.entity);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key);
    }
    lua_remove(lua, -2);
}

void push(lua_State* lua, std::span<const Entity> entities) {
    lua_createtable(lua, static_cast<int>(entities.size()), 0);
    for (lua_Integer index = 0; const Entity& entity : entities) {
        push(lua, entity);
        lua_rawseti(lua, -2, ++index);
    }
}

int push_field(lua_State* lua, int table, std::string_view key) {
    table = lua_absindex(lua, table);
    push(lua, key);
    return lua_rawget(lua, table);
}

const glm::dvec3* to_vec(lua_State* lua, int index) {
    return to_tagged<glm::dvec3>(lua, index, Tag::vec);
}

std::optional<Entity> to_entity(lua_State* lua, int index) {
    const auto* id = to_tagged<std::uint64_t>(lua, index, Tag::entity);
    return id != nullptr ? std::optional(Sandbox::of(lua).entity(*id)) : std::nullopt;
}

std::string_view to_bytes(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* const bytes = lua_tolstring(lua, index, &size);
    return {bytes, size};
}

std::string_view describe_value(lua_State* lua, int index) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"nil", "a boolean", "a pointer", "a number", "a string", "a table", "a function", "an entity", "a coroutine"});
    return to_vec(lua, index) != nullptr ? "a vec" : names.at(static_cast<std::size_t>(lua_type(lua, index)));
}

std::string_view checked_text(std::string_view text) {
    if (text.size() > longest_text) {
        throw Error(fmt::format("a text may have {} bytes, not {}", longest_text, text.size()));
    }
    return text;
}

} // namespace gloam::script
