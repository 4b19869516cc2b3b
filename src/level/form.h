#pragma once

// All that a level stores of a struct: its reflected fields, and the names, links and lists that a `describe` function
// adds to those. Files, the inspector and scripts all work from it.

#include "level/json.h"

#include <gloam/reflect.h>

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gloam::level {

class Form;
class Scope;
struct Slot;

/// Two or four numbers.
struct Numbers {
    std::span<float> values;
};

enum class LinkKind { model, prefab, image, shader, extension, script, sound, material, grid, entity };

/// Refers to a file, to a name in one of the level's tables, or to an entity. It keeps what it found, not the
/// reference.
struct Link {
    LinkKind kind;
    std::function<void(const Json&, const Scope&)> follow;
};

/// A struct within. Text in its place stands for its `file`.
struct Group {
    std::function<Form()> form;
};

struct List {
    std::function<std::size_t()> size;
    /// Leaves this many elements, all at their defaults.
    std::function<void(std::size_t)> reset;
    std::function<Slot(std::size_t)> at;
};

/// Values by name.
struct Table {
    std::function<std::vector<std::string>()> keys;
    /// Adds it if it is new.
    std::function<Slot(const std::string&)> at;
};

/// A value whose shape only its user knows.
struct Loose {
    std::function<void(const Json&, const Scope&)> take;
};

struct Slot {
    std::string key;
    FieldInfo info;
    std::variant<Field::Value, std::string*, Numbers, Link, Group, List, Table, Loose> target;

    /// Throws `Error`, which starts with the key.
    void read(const Json& value, const Scope& scope) const;
    /// Null for a link or a loose value, which are left out of what holds them.
    [[nodiscard]] Json write() const;
};

template <class T>
Slot slot_of(std::string key, T& value, const FieldInfo& info);

/// The object must outlive it.
class Form {
public:
    Form() = default;
    template <class T>
    explicit Form(T& object) {
        if constexpr (requires { describe(*this, object); }) {
            describe(*this, object);
        } else {
            add_fields(object);
        }
    }

    template <Reflected T>
    void add_fields(T& object) {
        add(Fields(object));
    }
    void add(const Fields& fields);
    /// A field, a text, a struct, or a vector or map of those.
    template <class T>
    void add(std::string key, T* value, const FieldInfo& info) {
        slots_.push_back(slot_of(std::move(key), *value, info));
    }
    void add(Slot slot) { slots_.push_back(std::move(slot)); }
    void link(std::string key, LinkKind kind, std::string_view doc,
              std::function<void(const Json&, const Scope&)> follow) {
        slots_.push_back({std::move(key), {.doc = doc}, Link{kind, std::move(follow)}});
    }

    /// Sets what the object names, in the form's order, and leaves the rest. An unknown key warns.
    void read(const Json& object, const Scope& scope) const;
    /// Only warns of unknown keys, in groups too. It sets nothing and loads nothing.
    void check_keys(const Json& object, const Scope& scope) const;
    [[nodiscard]] Json write() const;

    [[nodiscard]] std::vector<std::string_view> keys() const;
    [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }

private:
    std::vector<Slot> slots_;
};

template <class T>
Slot slot_of(std::string key, T& value, const FieldInfo& info) {
    if constexpr (std::same_as<T, std::string>) {
        return {std::move(key), info, &value};
    } else if constexpr (NamedEnum<T>) {
        return {std::move(key), info,
                Field::Value(FieldChoice{choice_names(value), [&value] { return static_cast<int>(value); },
                                         [&value](int index) { value = static_cast<T>(index); }})};
    } else if constexpr (std::constructible_from<Field::Value, T*>) {
        return {std::move(key), info, Field::Value(&value)};
    } else if constexpr (requires { typename T::mapped_type; }) {
        const auto keys = [&value] {
            std::vector<std::string> names;
            names.reserve(value.size());
            for (const auto& pair : value) {
                names.push_back(pair.first);
            }
            return names;
        };
        return {std::move(key), info,
                Table{keys, [&value, info](const std::string& name) { return slot_of(name, value[name], info); }}};
    } else if constexpr (requires { value.resize(0); }) {
        return {std::move(key), info,
                List{[&value] { return value.size(); }, [&value](std::size_t size) { value = T(size); },
                     [&value, info](std::size_t index) { return slot_of(std::to_string(index), value[index], info); }}};
    } else if constexpr (requires { value.x + value[0] + T::length(); }) {
        return {std::move(key), info, Numbers{{&value.x, static_cast<std::size_t>(T::length())}}};
    } else {
        return {std::move(key), info, Group{[&value] { return Form(value); }}};
    }
}

/// As in `unknown key 'candella'; the nearest is 'candela'`.
std::string describe_unknown_key(std::string_view key, std::span<const std::string_view> known);

} // namespace gloam::level
