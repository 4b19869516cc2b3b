#pragma once

// Settings and components describe their own fields in a `reflect` function. Keys for `--set`,
// range checks, the settings panel and the reference page all derive from that description.

#include <glm/vec3.hpp>

#include <concepts>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace gloam {

/// What a field means and which values it takes. Numbers must also be finite.
struct FieldInfo {
    std::string_view doc;    ///< A sentence or two.
    std::string_view unit{}; ///< As in `m/s`; empty for a plain number.
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    bool is_color = false; ///< A vector that is linear RGB.
};

/// An enum field. `names` is indexed by the enumerators' values.
struct FieldChoice {
    std::span<const std::string_view> names;
    std::function<int()> get;
    std::function<void(int)> set;
};

/// One field of a live object. An empty optional is written `auto`.
struct Field {
    /// Later versions may add types, so give a visitor a case for any other.
    using Value = std::variant<bool*, int*, float*, glm::vec3*, std::optional<int>*, std::optional<float>*,
                               std::filesystem::path*, FieldChoice>;

    std::string key; ///< With its groups, as in `sky.color`.
    FieldInfo info;
    Value value;

    /// The value as text that `parse` reads back exactly.
    [[nodiscard]] std::string text() const;
    /// Sets the value from text. Throws `Error`, and changes nothing, if it is malformed or out of range.
    void parse(std::string_view text) const;
    /// Throws `Error` if the value is out of range.
    void check() const;
};

class Fields;

/// A struct that describes its fields.
template <class T>
concept Reflected = requires(T& object, Fields& fields) { object.reflect(fields); };

/// An enum with a `choice_names` function beside it.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { choice_names(value); };

/// The fields of an object, in the order of their declaration. The object must outlive it.
class Fields {
public:
    template <Reflected T>
    explicit Fields(T& object) {
        object.reflect(*this);
    }

    /// For `reflect` to call. The text of `info` must outlive this, as a literal does.
    void add(std::string_view name, Field::Value value, const FieldInfo& info);

    template <NamedEnum T>
    void add(std::string_view name, T* value, const FieldInfo& info) {
        add(name,
            FieldChoice{.names = choice_names(*value),
                        .get = [value] { return static_cast<int>(*value); },
                        .set = [value](int index) { *value = static_cast<T>(index); }},
            info);
    }

    /// Adds a nested struct, whose keys become `name.key`.
    template <Reflected T>
    void add_group(std::string_view name, T* group) {
        for (const Field& field : Fields(*group)) {
            add(std::string(name) + '.' + field.key, field.value, field.info);
        }
    }

    /// Throws `Error`, suggesting the nearest key, if there is no such field.
    [[nodiscard]] const Field& at(std::string_view key) const;
    /// Throws `Error` for the first value that is out of range.
    void check() const;

    [[nodiscard]] std::vector<Field>::const_iterator begin() const { return fields_.begin(); }
    [[nodiscard]] std::vector<Field>::const_iterator end() const { return fields_.end(); }

private:
    std::vector<Field> fields_;
};

} // namespace gloam
