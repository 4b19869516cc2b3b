#pragma once

// Between Lua's tables and the JSON that a level's forms read and write.

#include "level/form.h"
#include "level/scope.h"
#include "script/call.h"

#include <functional>
#include <string>

namespace gloam::script {

using level::Json;

/// Three numbers become a `vec`.
void push_json(lua_State* lua, const Json& value);
/// Of a script's own data, which comes back as it went: a `vec` is marked, so that it differs from a list.
Json read_data(const Call& call, int index);
void push_data(lua_State* lua, const Json& value);

/// Reads Lua's values. Throws `Error` for one that no level could hold.
class JsonReader {
public:
    /// With no `link`, an entity is refused.
    JsonReader(lua_State* lua, std::function<Json(const Entity&)> link, bool is_data = false)
        : lua_(lua), link_(std::move(link)), is_data_(is_data) {}

    Json read(int index, int depth = 0);
    /// How many it has read.
    [[nodiscard]] int values() const { return values_; }

private:
    Json read_table(int index, int depth);

    lua_State* lua_;
    std::function<Json(const Entity&)> link_;
    bool is_data_;
    int values_ = 0;
};

/// A call's arguments as parts of a level. Paths start from the project's folder, and names are the level's.
class Records {
public:
    explicit Records(Call& call);
    Records(const Records&) = delete;
    Records& operator=(const Records&) = delete;

    /// It knows the entities that have been read.
    [[nodiscard]] const level::Scope& scope() const { return scope_; }
    [[nodiscard]] int values() const { return reader_.values(); }

    /// Null if the argument is nil.
    Json read(int index);
    /// The same for a table with keys. Nil is an empty one.
    Json read_object(int index);
    /// Sets what the object names. `a.b = 1` and `a = {b = 1}` mean the same. Throws `Error` for an unknown key.
    void fill(const level::Form& form, const Json& object) const;
    void read_options(const level::Form& form, int index) { fill(form, read_object(index)); }

    /// Takes a `position`, a `rotation` and a `scale`.
    Transform read_place(int index) { return place_in(read_object(index)); }
    static Transform place_in(const Json& object);
    /// Runs work on the stage, whose warnings then name the script's line. The script pays for what that makes.
    void at_call(const std::function<void()>& work) const;

    /// An entity's record as a level would have it. A component that is `false` becomes null.
    [[nodiscard]] Json entity_record(const Json& object) const;
    /// Takes an entity out of an object. Unset if it has no such key.
    std::optional<Entity> take_entity(Json& object, const std::string& key) const;

private:
    void fit(const level::Form& form, const std::string& key, const Json& value, Json& fitted) const;
    [[nodiscard]] Json fit(const level::Form& form, const Json& object) const;
    [[nodiscard]] Json fit(const level::Slot& slot, const Json& value) const;

    Call* call_;
    level::Scope scope_;
    JsonReader reader_;
};

/// With each key such as `a.b` made an object within an object. `is_deep` does so at all depths.
Json nested(const Json& object, bool is_deep);

/// Whether the level has a material of that name. `builtin:` ones always count.
bool has_material(const level::Scope& scope, const std::string& name);

} // namespace gloam::script
