// Just enough of Lua's lexical rules to tell strings from comments and code.

#include "export/literals.h"

#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <charconv>
#include <optional>

namespace gloam::shipping {
namespace {

constexpr std::string_view spaces = " \t\r\n\f\v";
constexpr std::string_view name_characters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view directive = "--@include ";

struct Token {
    enum class Kind { code, string, pattern };

    Kind kind = Kind::code;
    std::string text{};
    int line = 1;
};

class Lexer {
public:
    explicit Lexer(std::string_view text) : rest_(text) {}

    std::vector<Token> tokens() {
        std::vector<Token> all;
        for (take(rest_.find_first_not_of(spaces)); !rest_.empty(); take(rest_.find_first_not_of(spaces))) {
            const int line = line_;
            if (rest_.starts_with(directive)) {
                const std::string_view pattern = take(rest_.find_first_of("\r\n")).substr(directive.size());
                all.push_back({Token::Kind::pattern, std::string(trimmed(pattern)), line});
            } else if (rest_.starts_with("--")) {
                take(2);
                if (!long_string()) {
                    take(rest_.find_first_of("\r\n"));
                }
            } else if (const std::optional text = long_string()) {
                all.push_back({Token::Kind::string, std::string(*text), line});
            } else if (rest_[0] == '"' || rest_[0] == '\'') {
                all.push_back({Token::Kind::string, short_string(), line});
            } else {
                const std::size_t length = rest_.find_first_not_of(rest_[0] == '.' ? "." : name_characters);
                all.push_back({Token::Kind::code, std::string(take(std::max<std::size_t>(length, 1))), line});
            }
        }
        return all;
    }

private:
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    std::optional<std::string_view> long_string() {
        const std::size_t second = rest_.starts_with('[') ? rest_.find_first_not_of('=', 1) : std::string_view::npos;
        if (second == std::string_view::npos || rest_[second] != '[') {
            return std::nullopt;
        }
        take(second + 1);
        take(rest_.starts_with("\r\n") ? 2 : static_cast<std::size_t>(rest_.starts_with('\n')));
        const std::string_view text = take(rest_.find(']' + std::string(second - 1, '=') + ']'));
        take(second + 1);
        return text;
    }

    std::string short_string() {
        const char quote = take(1)[0];
        std::string text;
        while (!rest_.empty() && rest_[0] != quote && rest_[0] != '\n') {
            const char next = take(1)[0];
            text += next == '\\' && !rest_.empty() ? escape() : std::string(1, next);
        }
        take(1);
        return text;
    }

    char32_t number(std::size_t most_digits, int base) {
        unsigned value = 0;
        const char* const first = std::to_address(rest_.begin());
        const char* const end = std::from_chars(first, first + std::min(most_digits, rest_.size()), value, base).ptr;
        take(static_cast<std::size_t>(end - first));
        return value;
    }

    /// What follows a backslash.
    std::string escape() {
        if (rest_[0] >= '0' && rest_[0] <= '9') {
            return {static_cast<char>(number(3, 10))};
        }
        const char letter = take(rest_.starts_with("\r\n") ? 2 : 1)[0];
        if (letter == 'x') {
            return {static_cast<char>(number(2, 16))};
        }
        if (letter == 'z') {
            take(rest_.find_first_not_of(spaces));
            return {};
        }
        if (letter == 'u') {
            take(1);
            const char32_t code = number(8, 16);
            take(1);
            const bool is_character =
                code < 0xD800 || (code >= 0xE000 && code < 0xFFFF) || (code > 0xFFFF && code <= 0x10FFFF);
            return is_character ? display(std::u32string{code}) : "?";
        }
        const std::size_t control = std::string_view("abtnvfr").find(letter);
        return {control != std::string_view::npos ? static_cast<char>('\a' + control) : letter};
    }

    std::string_view rest_;
    int line_ = 1;
};

/// Unset if it is joined to the end of something else.
std::optional<Literal> literal_at(const std::vector<Token>& tokens, std::size_t index) {
    const auto is = [&](int offset, std::string_view code) {
        const std::size_t other = index + static_cast<std::size_t>(offset);
        return other < tokens.size() && tokens[other].kind == Token::Kind::code && tokens[other].text == code;
    };
    const auto& [kind, text, line] = tokens[index];
    if (is(-1, "..")) {
        return std::nullopt;
    }
    if (is(1, "..")) {
        return Literal{text, line, Literal::Use::start};
    }
    if ((is(1, ")") && is(2, ":") && is(3, "format")) || (is(-1, "(") && is(-2, "format"))) {
        return Literal{text.substr(0, text.find('%')), line, Literal::Use::start};
    }
    if (is(-1, "require") || (is(-1, "(") && is(-2, "require"))) {
        return Literal{text, line, Literal::Use::module};
    }
    return Literal{text, line, is(-1, ",") && is(-2, "require") ? Literal::Use::optional_module : Literal::Use::whole};
}

} // namespace

std::vector<Literal> literals_in(std::string_view lua) {
    const std::vector<Token> tokens = Lexer(lua).tokens();
    std::vector<Literal> literals;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.kind == Token::Kind::pattern) {
            literals.push_back({token.text, token.line, Literal::Use::pattern});
        } else if (const auto literal = token.kind == Token::Kind::string ? literal_at(tokens, index) : std::nullopt) {
            literals.push_back(*literal);
        }
    }
    return literals;
}

} // namespace gloam::shipping
