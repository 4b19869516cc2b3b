#include "level/json.h"

#include "io/input.h"
#include "io/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>
#include <set>
#include <vector>

namespace gloam::level {
namespace {

/// What a reader looks for first. All other keys follow in the order of the alphabet.
constexpr auto leading_keys = std::to_array<std::string_view>(
    {"format", "version", "id", "name", "parent", "position", "rotation", "scale", "prefab", "file", "shape"});

/// The parser would keep the last, and the next save lose the other. `text` is valid JSON.
void refuse_repeated_keys(std::string_view text) {
    std::vector<std::set<std::string_view>> open;
    std::string_view last_string;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        if (text[offset] == '"') {
            const std::size_t first = ++offset;
            for (; text[offset] != '"'; offset += text[offset] == '\\' ? 2 : 1) {
            }
            last_string = text.substr(first, offset - first);
        } else if (text[offset] == '{') {
            open.emplace_back();
        } else if (text[offset] == '}') {
            open.pop_back();
        } else if (text[offset] == ':' && !open.back().insert(last_string).second) {
            throw Error(fmt::format("line {}: the key {} comes twice",
                                    std::ranges::count(text.substr(0, offset), '\n') + 1, io::excerpt(last_string)));
        }
    }
}

void print_scalar(std::string& text, const Json& value) {
    if (value.is_number_float()) {
        fmt::format_to(std::back_inserter(text), "{}", value.get<double>() + 0.0); // never -0
    } else {
        text += value.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
}

void start_line(std::string& text, int depth) {
    text += '\n';
    text.append(2 * static_cast<std::size_t>(depth), ' ');
}

void print_array(std::string& text, const Json& array, int depth) {
    const bool is_flat = std::ranges::none_of(array, &Json::is_structured);
    text += '[';
    for (const Json& element : array) {
        if (&element != &array.front()) {
            text += is_flat ? ", " : ",";
        }
        if (!is_flat) {
            start_line(text, depth + 1);
        }
        print_json(text, element, depth + 1);
    }
    if (!is_flat) {
        start_line(text, depth);
    }
    text += ']';
}

void print_object(std::string& text, const Json::object_t& object, int depth) {
    std::vector<const Json::object_t::value_type*> members;
    std::ranges::transform(object, std::back_inserter(members), [](const auto& pair) { return &pair; });
    std::ranges::stable_sort(members, {},
                             [](const auto* pair) { return std::ranges::find(leading_keys, pair->first); });
    text += '{';
    for (const auto* pair : members) {
        text += pair == members.front() ? "" : ",";
        start_line(text, depth + 1);
        print_scalar(text, pair->first);
        text += ": ";
        print_json(text, pair->second, depth + 1);
    }
    if (!members.empty()) {
        start_line(text, depth);
    }
    text += '}';
}

} // namespace

Json parse_json(std::string_view text) {
    Json value = io::parse_json(text);
    refuse_repeated_keys(text);
    return value;
}

void print_json(std::string& text, const Json& value, int depth) {
    if (value.is_object()) {
        print_object(text, value.get_ref<const Json::object_t&>(), depth);
    } else if (value.is_array()) {
        print_array(text, value, depth);
    } else {
        print_scalar(text, value);
    }
}

std::optional<std::string> compact_json(const Json& value) {
    try {
        return value.dump();
    } catch (const Json::type_error&) {
        return std::nullopt;
    }
}

const Json* member(const Json& object, std::string_view key) {
    const auto found = object.find(key);
    return found == object.end() ? nullptr : &*found;
}

Json json_of(float value) {
    const std::string digits = fmt::format("{}", value);
    double number = 0;
    std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number);
    return number;
}

void expect(bool is_right, const Json& value, std::string_view expected) {
    if (!is_right) {
        std::string found = value.is_object() ? "an object" : "a list";
        if (!value.is_structured()) {
            found = value.is_string() ? io::excerpt(value.get_ref<const std::string&>()) : value.dump();
        }
        throw Error(fmt::format("expected {}, not {}", expected, found));
    }
}

} // namespace gloam::level
