#include <gloam/reflect.h>

#include "core/files.h"
#include "core/text.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace gloam {
namespace {

template <class T>
concept Number = std::same_as<T, int> || std::same_as<T, float>;

/// As in " from 0 to 90 degrees".
std::string describe_range(const FieldInfo& info) {
    const std::string unit = info.unit.empty() ? "" : fmt::format(" {}", info.unit);
    if (std::isfinite(info.min) && std::isfinite(info.max)) {
        return fmt::format(" from {:g} to {:g}{}", info.min, info.max, unit);
    }
    if (std::isfinite(info.min)) {
        return fmt::format(" of at least {:g}{}", info.min, unit);
    }
    if (std::isfinite(info.max)) {
        return fmt::format(" of at most {:g}{}", info.max, unit);
    }
    return unit.empty() ? "" : " in" + unit;
}

/// The rules for one type of field: `write` and `read` its text, whether it `allows` a value, and
/// what it `expects`. `read` takes trimmed, lower-case text and returns false if it is malformed.
template <class T>
struct Kind;

template <>
struct Kind<bool> {
    static std::string write(bool value) { return value ? "true" : "false"; }

    static bool read(std::string_view text, const FieldInfo&, bool& value) {
        value = text == "true" || text == "on" || text == "1";
        return value || text == "false" || text == "off" || text == "0";
    }

    static bool allows(bool, const FieldInfo&) { return true; }
    static std::string expects(const FieldInfo&) { return "true or false"; }
};

template <Number T>
struct Kind<T> {
    static std::string write(T value) { return fmt::format("{}", value); }

    static bool read(std::string_view text, const FieldInfo&, T& value) {
        if (text.starts_with('+') && !text.starts_with("+-")) {
            text.remove_prefix(1);
        }
        const char* const end = std::to_address(text.end());
        const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
        return error == std::errc() && stop == end;
    }

    static bool allows(T value, const FieldInfo& info) {
        // Limits are rounded as the value was: 0.01F lies just below the double 0.01.
        using Limit = std::conditional_t<std::floating_point<T>, T, double>;
        return std::isfinite(static_cast<Limit>(value)) && value >= static_cast<Limit>(info.min) &&
               value <= static_cast<Limit>(info.max);
    }

    static std::string expects(const FieldInfo& info) {
        return (std::integral<T> ? "a whole number" : "a number") + describe_range(info);
    }
};

template <>
struct Kind<glm::vec3> {
    static std::string write(const glm::vec3& value) { return fmt::format("{},{},{}", value.x, value.y, value.z); }

    static bool read(std::string_view text, const FieldInfo& info, glm::vec3& value) {
        const auto part = [&](std::size_t begin, std::size_t end, float& number) {
            return Kind<float>::read(trimmed(text.substr(begin, end - begin)), info, number);
        };
        const std::size_t first = text.find(',');
        const std::size_t last = text.rfind(',');
        if (first == std::string_view::npos && info.is_color && part(0, text.size(), value.x)) {
            value = glm::vec3(value.x);
            return true;
        }
        return first != last && part(0, first, value.x) && part(first + 1, last, value.y) &&
               part(last + 1, text.size(), value.z);
    }

    static bool allows(const glm::vec3& value, const FieldInfo& info) {
        return Kind<float>::allows(value.x, info) && Kind<float>::allows(value.y, info) &&
               Kind<float>::allows(value.z, info);
    }

    static std::string expects(const FieldInfo& info) {
        return info.is_color ? fmt::format("three numbers R,G,B{}, or one for grey", describe_range(info))
                             : "three numbers X,Y,Z" + describe_range(info);
    }
};

template <class T>
struct Kind<std::optional<T>> {
    static std::string write(const std::optional<T>& value) { return value ? Kind<T>::write(*value) : "auto"; }

    static bool read(std::string_view text, const FieldInfo& info, std::optional<T>& value) {
        value.reset();
        return text == "auto" || Kind<T>::read(text, info, value.emplace());
    }

    static bool allows(const std::optional<T>& value, const FieldInfo& info) {
        return !value || Kind<T>::allows(*value, info);
    }

    static std::string expects(const FieldInfo& info) { return "auto or " + Kind<T>::expects(info); }
};

[[noreturn]] void refuse(const Field& field, std::string_view text, std::string_view expected) {
    throw Error(fmt::format("{}: '{}' is not allowed; expected {}", field.key, text, expected));
}

template <class T>
std::string write_value(const T* value) {
    return Kind<T>::write(*value);
}

template <class T>
void parse_value(const Field& field, T* value, std::string_view text) {
    T parsed{};
    if (!Kind<T>::read(lower_case(text), field.info, parsed) || !Kind<T>::allows(parsed, field.info)) {
        refuse(field, text, Kind<T>::expects(field.info));
    }
    *value = parsed;
}

template <class T>
void check_value(const Field& field, const T* value) {
    if (!Kind<T>::allows(*value, field.info)) {
        refuse(field, write_value(value), Kind<T>::expects(field.info));
    }
}

// A path is any UTF-8 text, and keeps its letter case.

std::string write_value(std::filesystem::path* value) {
    return display(*value);
}

void parse_value(const Field&, std::filesystem::path* value, std::string_view text) {
    *value = path_from_utf8(text);
}

void check_value(const Field&, std::filesystem::path*) {}

std::string expected_names(const FieldChoice& choice) {
    return fmt::format("{}{}", choice.names.size() > 1 ? "one of " : "", fmt::join(choice.names, ", "));
}

bool has_name(const FieldChoice& choice) {
    return choice.get() >= 0 && std::cmp_less(choice.get(), choice.names.size());
}

std::string write_value(const FieldChoice& choice) {
    return has_name(choice) ? std::string(choice.names[static_cast<std::size_t>(choice.get())])
                            : std::to_string(choice.get());
}

void parse_value(const Field& field, const FieldChoice& choice, std::string_view text) {
    const auto name = std::ranges::find(choice.names, lower_case(text), lower_case);
    if (name == choice.names.end()) {
        refuse(field, text, expected_names(choice));
    }
    choice.set(static_cast<int>(name - choice.names.begin()));
}

void check_value(const Field& field, const FieldChoice& choice) {
    if (!has_name(choice)) {
        refuse(field, write_value(choice), expected_names(choice));
    }
}

/// Leaving out the group, as in `exposure` for `post.exposure`, counts as one slip. So does giving it alone.
std::size_t key_distance(std::string_view typed, std::string_view key) {
    const std::size_t dot = key.rfind('.');
    return std::min({edit_distance(typed, key), 1 + edit_distance(typed, key.substr(dot + 1)),
                     1 + edit_distance(typed, key.substr(0, dot))});
}

} // namespace

std::string Field::text() const {
    return std::visit([](const auto& target) { return write_value(target); }, value);
}

void Field::parse(std::string_view text) const {
    std::visit([&](const auto& target) { parse_value(*this, target, trimmed(text)); }, value);
}

void Field::check() const {
    std::visit([this](const auto& target) { check_value(*this, target); }, value);
}

void Fields::add(std::string_view name, Field::Value value, const FieldInfo& info) {
    fields_.push_back({.key = std::string(name), .info = info, .value = std::move(value)});
}

const Field& Fields::at(std::string_view key) const {
    const std::string wanted = lower_case(trimmed(key));
    if (const auto same = std::ranges::find(fields_, wanted, &Field::key); same != fields_.end()) {
        return *same;
    }
    const auto nearest = std::ranges::min_element(
        fields_, {}, [&](const Field& field) { return key_distance(wanted, lower_case(field.key)); });
    if (nearest == fields_.end()) {
        throw Error(fmt::format("unknown key '{}'", key));
    }
    if (lower_case(nearest->key) != wanted) {
        throw Error(fmt::format("unknown key '{}'; the nearest is '{}'", key, nearest->key));
    }
    return *nearest;
}

void Fields::check() const {
    for (const Field& field : fields_) {
        field.check();
    }
}

} // namespace gloam
