#include "script/properties.h"

#include "io/input.h"
#include "script/records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::script {
namespace {

using level::expect;
using level::member;

constexpr auto type_names = std::to_array<std::string_view>(
    {"boolean", "integer", "number", "text", "choice", "vector", "color", "entity", "prefab"});

void check_number(const Property& property, const Json& value) {
    const bool is_whole = property.type == PropertyType::integer;
    const double number = value.is_number() ? value.get<double>() : std::nan("");
    expect(value.is_number() && (!is_whole || (number == std::floor(number) && std::abs(number) <= 0x1p53)), value,
           is_whole ? "a whole number" : "a number");
    if (number < property.min || number > property.max) {
        throw Error(fmt::format("must be at {} {}, not {}", number < property.min ? "least" : "most",
                                number < property.min ? property.min : property.max, number));
    }
}

void check(const Property& property, const Json& value) {
    switch (property.type) {
    case PropertyType::boolean:
        expect(value.is_boolean(), value, "true or false");
        break;
    case PropertyType::integer:
    case PropertyType::number:
        check_number(property, value);
        break;
    case PropertyType::text:
        expect(value.is_string(), value, "text");
        break;
    case PropertyType::choice:
        expect(value.is_string() && std::ranges::count(property.choices, value.get<std::string>()) > 0, value,
               fmt::format("one of {}", fmt::join(property.choices, ", ")));
        break;
    case PropertyType::vector:
    case PropertyType::color:
        expect(value.is_array() && value.size() == 3, value, "three numbers");
        std::ranges::for_each(value, [&](const Json& number) { check_number(property, number); });
        break;
    case PropertyType::entity:
        expect(value.is_null() || value.contains("entity"), value, "a link to an entity");
        break;
    case PropertyType::prefab:
        expect(value.is_null() || value.is_string(), value, "a file's path");
        break;
    }
}

PropertyType type_of(const Json& entry) {
    if (const Json* type = member(entry, "type")) {
        const auto* const found = std::ranges::find(type_names, type->is_string() ? type->get<std::string>() : "");
        expect(found != type_names.end(), *type, fmt::format("a type of {}", fmt::join(type_names, ", ")));
        return static_cast<PropertyType>(found - type_names.begin());
    }
    const Json initial = entry.value("default", Json());
    if (entry.contains("choices") || initial.is_string()) {
        return entry.contains("choices") ? PropertyType::choice : PropertyType::text;
    }
    if (initial.is_boolean() || initial.is_number()) {
        return initial.is_boolean() ? PropertyType::boolean : PropertyType::number;
    }
    if (!initial.is_array()) {
        throw Error("it needs a default or a type");
    }
    return PropertyType::vector;
}

Json usual_default(const Property& property) {
    const double number =
        std::min(std::max(property.type == PropertyType::color ? 1.0 : 0.0, property.min), property.max);
    const Json vector{number, number, number};
    const auto defaults =
        std::to_array<Json>({false, number, number, "", property.choices.empty() ? "" : property.choices[0], vector,
                             vector, nullptr, nullptr});
    return defaults.at(static_cast<std::size_t>(property.type));
}

void read_detail(Property& property, const std::string& key, const Json& value) {
    if (key == "doc" || key == "unit") {
        expect(value.is_string(), value, "text");
        (key == "doc" ? property.doc : property.unit) = value.get<std::string>();
    } else if (key == "min" || key == "max") {
        expect(value.is_number(), value, "a number");
        (key == "min" ? property.min : property.max) = value.get<double>();
    } else if (key == "choices") {
        expect(value.is_array() && std::ranges::all_of(value, &Json::is_string), value, "a list of texts");
        property.choices = value.get<std::vector<std::string>>();
    }
}

Property read_property(const std::string& name, const Json& declared) {
    static constexpr auto keys =
        std::to_array<std::string_view>({"default", "type", "doc", "unit", "min", "max", "choices"});
    if (name == "entity") {
        throw Error("this name is taken by the script's own entity");
    }
    const Json entry = declared.is_object() ? declared : Json{{"default", declared}};
    Property property{.name = name};
    for (const auto& item : entry.items()) {
        if (std::ranges::count(keys, item.key()) == 0) {
            throw Error(level::describe_unknown_key(item.key(), keys));
        }
        io::at_place(item.key(), [&] { read_detail(property, item.key(), item.value()); });
    }
    property.type = type_of(entry);
    property.initial = entry.value("default", usual_default(property));
    io::at_place("default", [&] {
        expect(property.type != PropertyType::entity || property.initial.is_null(), property.initial, "none");
        check(property, property.initial);
    });
    return property;
}

} // namespace

std::vector<Property> read_properties(Sandbox& sandbox, const Ref& globals) {
    lua_State* const lua = sandbox.lua();
    const std::shared_ptr<void> tidy(nullptr, [lua, top = lua_gettop(lua)](void*) { lua_settop(lua, top); });
    globals.push(lua);
    std::vector<Property> properties;
    if (push_field(lua, -1, "properties") == LUA_TNIL) {
        return properties;
    }
    io::at_place("properties", [&] {
        const Json table = JsonReader(lua, {}).read(-1);
        expect(table.is_object(), table, "a table with names as its keys");
        for (const auto& item : table.items()) {
            properties.push_back(io::at_place(item.key(), [&] { return read_property(item.key(), item.value()); }));
        }
    });
    return properties;
}

void push_property(Sandbox& sandbox, const Property& property, const Json& value, const level::Scope* scope) {
    check(property, value);
    lua_State* const lua = sandbox.lua();
    if (property.type == PropertyType::integer) {
        push(lua, static_cast<lua_Integer>(value.get<double>()));
    } else if (property.type == PropertyType::prefab && level::is_blank(value)) {
        lua_pushnil(lua);
    } else if (property.type == PropertyType::prefab && scope != nullptr) {
        push(lua, sandbox.files().name_of(scope->path(value)));
    } else if (property.type == PropertyType::entity && scope != nullptr && !value.is_null()) {
        push(lua, scope->entity(value["entity"]));
    } else {
        push_json(lua, value);
    }
}

std::vector<Property> declared_properties(level::Assets& assets, const std::filesystem::path& file) {
    Sandbox sandbox(assets, {});
    const std::string name = sandbox.files().name_of(file);
    const Outcome outcome = sandbox.load_script(sandbox.budget().open_account(), name);
    if (!outcome.error.empty()) {
        throw Error(has_place(outcome.error) ? outcome.error : io::located(name, outcome.error));
    }
    return io::at_place(name, [&] { return read_properties(sandbox, outcome.result); });
}

std::string_view starter_script() {
    return R"(-- These show in the inspector, and each entity has its own in `self`.
properties = {
  speed = {default = 45, unit = "degrees/s", doc = "How fast it turns."},
}

function start(self)
  print("Hello from " .. self.entity.name)
end

function update(self, seconds)
  self.entity:rotate(vec(0, 1, 0), self.speed * seconds)
end
)";
}

} // namespace gloam::script
