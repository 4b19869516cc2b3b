#pragma once

// The engine's side of a call from Lua. Lua's errors jump past destructors, so nothing here raises one: it reads tables
// raw, and throws `Error`.

#include <gloam/entity.h>
#include <gloam/error.h>

#include <lua.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace gloam::detail {
struct GameState;
} // namespace gloam::detail

namespace gloam::script {

class Sandbox;

/// Of any text that a script hands to the engine.
inline constexpr std::size_t longest_text = 4096;

/// Its arguments count from 1. All that is pushed is returned.
class Call {
public:
    Call(lua_State* state, Sandbox& sandbox) : lua(state), sandbox_(&sandbox), count_(lua_gettop(state)) {}

    [[nodiscard]] Sandbox& sandbox() const { return *sandbox_; }
    /// Throws `Error` at a file's top level, which the editor runs with no game.
    [[nodiscard]] detail::GameState& game() const;
    /// Counts as that many instructions. Throws `Error` if the script has none left.
    void spend(std::int64_t instructions) const;

    [[nodiscard]] int count() const { return count_; }
    /// It is there, and not nil.
    [[nodiscard]] bool has(int index) const { return type(index) != LUA_TNIL; }
    [[nodiscard]] int type(int index) const { return index <= count_ ? lua_type(lua, index) : LUA_TNIL; }
    /// Throws `Error` unless `is_right`, saying what was expected in place of the argument.
    void expect(bool is_right, int index, std::string_view expected) const;

    [[nodiscard]] bool boolean(int index) const;
    /// It is finite.
    [[nodiscard]] double number(int index) const;
    [[nodiscard]] double number(int index, double otherwise) const { return has(index) ? number(index) : otherwise; }
    /// Of any length.
    [[nodiscard]] std::string_view bytes(int index) const;
    [[nodiscard]] std::string_view text(int index) const;
    /// A `vec`, or a list of three numbers. It is finite.
    [[nodiscard]] glm::dvec3 vector(int index) const;
    /// The same, with a length of 1.
    [[nodiscard]] glm::dvec3 direction(int index) const;
    /// It may have been destroyed.
    [[nodiscard]] Entity any_entity(int index) const;
    [[nodiscard]] Entity entity(int index) const;
    [[nodiscard]] Entity entity_or_none(int index) const { return has(index) ? entity(index) : Entity(); }

    template <class... Values>
    void give(const Values&... values) const;
    /// Returns the arguments too.
    void give_arguments() { count_ = 0; }

    lua_State* lua;

private:
    Sandbox* sandbox_;
    int count_;
};

/// A function for scripts. `scene.find` is a function of `scene`, `scene.time?` reads a field, and `scene.camera=` sets
/// it. Those of `entity` and `vec` take that first. One with no dot is only for the library's own Lua.
struct Native {
    std::string_view name;
    void (*function)(Call&);
};

// Each of these has a file of its own.
std::span<const Native> standard_natives();
std::span<const Native> vector_natives();
std::span<const Native> file_natives();
std::span<const Native> entity_natives();
std::span<const Native> field_natives();
std::span<const Native> physics_natives();
std::span<const Native> navigation_natives();
std::span<const Native> animation_natives();
std::span<const Native> outdoor_natives();
std::span<const Native> game_natives();
std::span<const Native> flow_natives();
std::span<const Native> hud_natives();
std::span<const Native> menu_natives();
std::span<const Native> sound_natives();

void push(lua_State* lua, bool value);
void push(lua_State* lua, double value);
void push(lua_State* lua, lua_Integer value);
void push(lua_State* lua, std::string_view text);
void push(lua_State* lua, const char* text) = delete;
void push(lua_State* lua, const glm::dvec3& vector);
/// Always the same value for one entity, so that it can be a table's key. No entity is nil.
void push(lua_State* lua, const Entity& entity);
void push(lua_State* lua, std::span<const Entity> entities);

/// Sets a field of the new table on top.
template <class Value>
void put(lua_State* lua, const char* key, const Value& value) {
    push(lua, value);
    lua_setfield(lua, -2, key);
}

template <class... Values>
void Call::give(const Values&... values) const {
    (push(lua, values), ...);
}

/// Pushes a table's field, without its metamethods, and returns its type.
int push_field(lua_State* lua, int table, std::string_view key);

/// What turns -Z that way, with no roll: degrees, as a record has them.
glm::dvec3 rotation_toward(const glm::dvec3& way);

// Null or unset for a value of another type.
const glm::dvec3* to_vec(lua_State* lua, int index);
std::optional<Entity> to_entity(lua_State* lua, int index);
/// The value must be a string.
std::string_view to_bytes(lua_State* lua, int index);

/// As in `a number` or `nil`.
std::string_view describe_value(lua_State* lua, int index);
/// Throws `Error` if it is longer than `longest_text`.
std::string_view checked_text(std::string_view text);

} // namespace gloam::script
