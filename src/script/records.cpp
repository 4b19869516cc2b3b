#include "script/records.h"

#include "io/input.h"
#include "level/builtins.h"
#include "level/kinds.h"
#include "level/placement.h"
#include "script/game_state.h"
#include "script/lent.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

namespace gloam::script {
namespace {

using level::Form;
using level::Slot;

constexpr int most_values = 4096;
constexpr int most_data_values = 100'000;
constexpr const char* vec_mark = "(vec)";
constexpr int deepest_table = 24;
constexpr int cost_of_value = 40;

void make_room(lua_State* lua) {
    if (lua_checkstack(lua, 8) == 0) {
        throw Error("stack overflow");
    }
}

double finite(double number) {
    if (!std::isfinite(number)) {
        throw Error(fmt::format("expected a finite number, not {}", number));
    }
    return number;
}

void join(Json& into, Json value) {
    if (into.is_object() && value.is_object()) {
        into.update(value, true);
    } else {
        into = std::move(value);
    }
}

/// As `launch.speed` is below `launch`.
bool is_below(std::string_view key, std::string_view above) {
    return key.starts_with(above) && key.substr(above.size()).starts_with('.');
}

/// It stands for a component or a material, and holds nothing itself.
bool is_live(lua_State* lua, int index) {
    if (lua_getmetatable(lua, index) == 0) {
        return false;
    }
    const bool has_mark = push_field(lua, -1, "__fields") != LUA_TNIL;
    lua_pop(lua, 2);
    return has_mark;
}

void push_value(lua_State* lua, const Json& value, bool is_data) {
    make_room(lua);
    const Json* parts = is_data ? level::member(value, vec_mark) : &value;
    if (parts != nullptr && parts->is_array() && parts->size() == 3 && std::ranges::all_of(*parts, &Json::is_number)) {
        push(lua, glm::dvec3(parts->at(0).get<double>(), parts->at(1).get<double>(), parts->at(2).get<double>()));
    } else if (value.is_structured()) {
        lua_newtable(lua);
        for (lua_Integer index = 0; const auto& item : value.items()) {
            value.is_array() ? push(lua, ++index) : push(lua, item.key());
            push_value(lua, item.value(), is_data);
            lua_rawset(lua, -3);
        }
    } else if (value.is_string()) {
        push(lua, value.get_ref<const std::string&>());
    } else if (value.is_number()) {
        value.is_number_float() ? push(lua, value.get<double>()) : push(lua, value.get<lua_Integer>());
    } else {
        value.is_boolean() ? push(lua, value.get<bool>()) : lua_pushnil(lua);
    }
}

} // namespace

void push_json(lua_State* lua, const Json& value) {
    push_value(lua, value, false);
}

void push_data(lua_State* lua, const Json& value) {
    push_value(lua, value, true);
}

Json read_data(const Call& call, int index) {
    JsonReader reader(call.lua, nullptr, true);
    Json value = call.has(index) ? reader.read(index) : Json();
    call.spend(cost_of_value * std::int64_t{reader.values()});
    return value;
}

Json JsonReader::read(int index, int depth) {
    if (const int most = is_data_ ? most_data_values : most_values; ++values_ > most || depth > deepest_table) {
        throw Error(fmt::format("a table may have {} values and lie {} deep", most, deepest_table));
    }
    switch (lua_type(lua_, index)) {
    case LUA_TNIL:
        return {};
    case LUA_TBOOLEAN:
        return lua_toboolean(lua_, index) != 0;
    case LUA_TNUMBER:
        return lua_isinteger(lua_, index) ? Json(lua_tointeger(lua_, index)) : Json(finite(lua_tonumber(lua_, index)));
    case LUA_TSTRING:
        return checked_text(to_bytes(lua_, index));
    case LUA_TTABLE:
        return read_table(lua_absindex(lua_, index), depth);
    default:
        break;
    }
    if (const glm::dvec3* vec = to_vec(lua_, index)) {
        const Json parts{finite(vec->x), finite(vec->y), finite(vec->z)};
        return is_data_ ? Json{{vec_mark, parts}} : parts;
    }
    if (const std::optional entity = link_ ? to_entity(lua_, index) : std::nullopt) {
        return link_(*entity);
    }
    throw Error(fmt::format("{} is not allowed here", describe_value(lua_, index)));
}

Json JsonReader::read_table(int index, int depth) {
    make_room(lua_);
    if (is_live(lua_, index)) {
        throw Error("these fields are live; entity:get gives a copy of them");
    }
    const lua_Unsigned length = lua_rawlen(lua_, index);
    Json table = length > 0 ? Json::array() : Json::object();
    for (lua_Unsigned place = 1; place <= length; ++place) {
        lua_rawgeti(lua_, index, static_cast<lua_Integer>(place));
        table.push_back(read(-1, depth + 1));
        lua_pop(lua_, 1);
    }
    lua_Unsigned keys = 0;
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
        if (length > 0 ? ++keys > length : lua_type(lua_, -2) != LUA_TSTRING) {
            throw Error("a table must be a list, or have only names as its keys");
        }
        if (length == 0) {
            const std::string key(checked_text(to_bytes(lua_, -2)));
            table[key] = io::at_place(key, [&] { return read(-1, depth + 1); });
        }
    }
    return table;
}

Records::Records(Call& call)
    : call_(&call), scope_(call.game().stage->scope().from_project_folder()),
      reader_(call.lua, [this](const Entity& entity) {
          if (!entity) {
              throw Error("the entity has been destroyed");
          }
          const level::Id id = std::ssize(scope_.entities()) + 1;
          scope_.entities()[id] = entity;
          return Json{{"entity", id}};
      }) {
    scope_.stage().problems().turn_to(level::no_id);
}

Json Records::read(int index) {
    const int before = values();
    Json value = call_->has(index) ? reader_.read(index) : Json();
    call_->spend(cost_of_value * (values() - before));
    return value;
}

Json Records::read_object(int index) {
    Json object = call_->has(index) ? read(index) : Json::object();
    call_->expect(object.is_object() && call_->type(index) != LUA_TUSERDATA, index, "a table with names as its keys");
    return object;
}

void Records::fill(const Form& form, const Json& object) const {
    form.read(fit(form, object), scope_);
}

Transform Records::place_in(const Json& object) {
    static constexpr auto keys = std::to_array<std::string_view>({"position", "rotation", "scale"});
    for (const auto& item : object.items()) {
        if (std::ranges::count(keys, item.key()) == 0) {
            throw Error(level::describe_unknown_key(item.key(), keys));
        }
    }
    Transform place;
    level::read_placement(object, place);
    return place;
}

void Records::at_call(const std::function<void()>& work) const {
    const Lent paying(scope_.stage().before_work,
                      [this](double milliseconds) { call_->sandbox().budget().prepay(milliseconds); });
    std::exception_ptr failure;
    scope_.stage().problems().attempt(place_in_script(call_->lua), [&] {
        try {
            work();
        } catch (const Error&) {
            failure = std::current_exception(); // It gets its place as any other error does.
        }
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

Json Records::entity_record(const Json& object) const {
    Json record = nested(object, false);
    for (const auto& item : record.items()) {
        const std::string& key = item.key();
        Json& value = item.value();
        if (const level::Kind* kind = level::find_kind(key)) {
            if (value.is_null() || value == false) {
                value = nullptr;
            } else {
                kind->inspect({},
                              [&](const Form& form) { value = io::at_place(key, [&] { return fit(form, value); }); });
            }
            continue;
        }
        std::vector<std::string_view> keys{"name", "position", "rotation", "scale", "prefab", "overrides"};
        if (std::ranges::count(keys, key) == 0) {
            std::ranges::transform(level::kinds(), std::back_inserter(keys), &level::Kind::key);
            throw Error(level::describe_unknown_key(key, keys));
        }
    }
    return record;
}

std::optional<Entity> Records::take_entity(Json& object, const std::string& key) const {
    if (!object.contains(key)) {
        return std::nullopt;
    }
    const Json link = object[key];
    object.erase(key);
    if (link.is_null() || link == false) {
        return Entity();
    }
    return io::at_place(key, [&] {
        level::expect(link.contains("entity"), link, "an entity");
        return scope_.entity(link["entity"]);
    });
}

Json Records::fit(const Form& form, const Json& object) const {
    if (!object.is_object()) {
        return object;
    }
    Json fitted = Json::object();
    for (const auto& item : object.items()) {
        fit(form, item.key(), item.value(), fitted);
    }
    return fitted;
}

void Records::fit(const Form& form, const std::string& key, const Json& value, Json& fitted) const {
    const std::vector<Slot>& slots = form.slots();
    if (const auto slot = std::ranges::find(slots, key, &Slot::key); slot != slots.end()) {
        join(fitted[key], io::at_place(key, [&] { return fit(*slot, value); }));
        return;
    }
    for (const Slot& slot : slots) {
        if (is_below(key, slot.key)) {
            fit(form, slot.key, Json{{key.substr(slot.key.size() + 1), value}}, fitted);
            return;
        }
        if (value.is_object() && is_below(slot.key, key)) {
            for (const auto& item : value.items()) {
                fit(form, key + '.' + item.key(), item.value(), fitted);
            }
            return;
        }
    }
    throw Error(level::describe_unknown_key(key, form.keys()));
}

Json Records::fit(const Slot& slot, const Json& value) const {
    if (const auto* link = std::get_if<level::Link>(&slot.target)) {
        if (link->kind == level::LinkKind::entity && !value.is_null()) {
            level::expect(value == false || value.contains("entity"), value, "an entity");
            return value == false ? Json() : value["entity"];
        }
        if (link->kind == level::LinkKind::material && value.is_string() && !level::is_blank(value) &&
            !has_material(scope_, value.get<std::string>())) {
            throw Error("the level has no material " + io::excerpt(value.get<std::string>()));
        }
        return value == false ? Json() : value;
    }
    // Which parameters there are depends on a shader that may be named beside them.
    if (const auto* group = std::get_if<level::Group>(&slot.target); group != nullptr && slot.key != "parameters") {
        return fit(group->form(), value);
    }
    if (const auto* list = std::get_if<level::List>(&slot.target);
        list != nullptr && (value.is_array() || value == Json::object())) {
        Json fitted = Json::array();
        list->reset(1);
        for (const Json& element : value) {
            fitted.push_back(fit(list->at(0), element));
        }
        return fitted;
    }
    return value;
}

Json nested(const Json& object, bool is_deep) {
    if (!object.is_structured()) {
        return object;
    }
    Json result = object.is_array() ? Json::array() : Json::object();
    for (const auto& item : object.items()) {
        if (object.is_array()) {
            result.push_back(nested(item.value(), is_deep));
            continue;
        }
        const std::string& key = item.key();
        const std::size_t dot = key.find('.');
        const Json value = dot == std::string::npos ? item.value() : Json{{key.substr(dot + 1), item.value()}};
        join(result[key.substr(0, dot)], is_deep ? nested(value, true) : value);
    }
    return result;
}

bool has_material(const level::Scope& scope, const std::string& name) {
    const Json* table = level::member(scope.source().document.header(), "materials");
    return name.starts_with(level::builtin_prefix) || (table != nullptr && table->contains(name));
}

} // namespace gloam::script
