#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace gloam::level {

using Json = nlohmann::json;

/// Throws `Error` with the line and the cause, also for a key that an object has twice.
Json parse_json(std::string_view text);

/// Appends a value with one member on each line, in an order that depends only on the keys.
void print_json(std::string& text, const Json& value, int depth = 0);

/// With no white space. Unset if any text in it is not UTF-8.
std::optional<std::string> compact_json(const Json& value);

/// Null if it has none, or is no object.
const Json* member(const Json& object, std::string_view key);

/// The number that prints as shortly as the float does.
Json json_of(float value);

/// Throws `Error` unless `is_right`, saying what was expected in place of the value.
void expect(bool is_right, const Json& value, std::string_view expected);

} // namespace gloam::level
