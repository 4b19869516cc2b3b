#include "io/json_text.h"

#include "core/text.h"
#include "io/input.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace gloam::io {
namespace {

constexpr int max_nesting = 128;
constexpr std::size_t max_mebibytes = 1024;

[[noreturn]] void fail_at(std::string_view text, std::size_t offset, std::string_view cause) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t column = before.size() - (before.rfind('\n') + 1);
    throw Error(located(fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1, column + 1), cause));
}

/// Comes before the parser, which would spend a hundred bytes of memory on every bracket.
void check_limits(std::string_view text) {
    if (text.size() > (max_mebibytes << 20U)) {
        throw Error(fmt::format("the JSON is larger than the limit of {} MiB", max_mebibytes));
    }
    int depth = 0;
    bool in_string = false;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const char character = text[offset];
        if (character == '"') {
            in_string = !in_string;
        } else if (in_string) {
            offset += character == '\\' ? 1 : 0;
        } else if (character == ']' || character == '}') {
            --depth;
        } else if (character == '[' || character == '{') {
            ++depth;
        }
        if (depth > max_nesting) {
            fail_at(text, offset, fmt::format("the JSON is nested deeper than the limit of {}", max_nesting));
        }
    }
}

/// The parser's explanation, without its error number and position or the input that it quotes.
std::string_view explanation(const nlohmann::json::parse_error& error) {
    std::string_view text = error.what();
    text = text.substr(0, text.find("; last read"));
    const std::size_t dash = text.find(" - ");
    return dash == std::string_view::npos ? text : text.substr(dash + 3);
}

std::string cause_of(const nlohmann::json::parse_error& error, std::string_view text) {
    const std::string_view before = trimmed(text.substr(0, error.byte - 1));
    const std::string_view rest = text.substr(error.byte - 1);
    // Some JSON libraries write these words for numbers that are not finite.
    if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
        return "a number is NaN or infinite";
    }
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        return "the file is UTF-16; save it as UTF-8";
    }
    std::string_view cause = explanation(error);
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
        cause = "it cannot hold comments";
    } else if (before.ends_with(',') && (rest.starts_with('}') || rest.starts_with(']'))) {
        cause = "remove the comma before this bracket";
    }
    return fmt::format("this is not valid JSON: {}", cause);
}

} // namespace

nlohmann::json parse_json(std::string_view text) {
    check_limits(text);
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::parse_error& error) {
        if (error.byte > text.size()) {
            fail_at(text, text.size(), "the file is truncated: its JSON ends early");
        }
        fail_at(text, error.byte - 1, cause_of(error, text));
    } catch (const nlohmann::json::out_of_range& error) {
        // This error quotes the number but gives no position.
        std::string_view number = error.what();
        number.remove_prefix(number.find('\'') + 1);
        number = number.substr(0, number.find('\''));
        fail_at(text, text.find(number), fmt::format("the number {} is infinite", excerpt(number)));
    }
}

} // namespace gloam::io
