#include "io/material/tokens.h"

#include "core/files.h"
#include "core/text.h"
#include "io/input.h"
#include "io/project.h"

#include <fmt/format.h>

#include <algorithm>

namespace gloam::io::material {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{1} << 20U;
constexpr std::size_t max_files = 64;
constexpr std::string_view digits = "0123456789";
constexpr std::string_view name_characters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

std::size_t end_of(std::string_view text, std::string_view closer, std::size_t from) {
    return std::min(text.find(closer, from), text.size());
}

std::string read_text(const std::filesystem::path& path) {
    if (status_of(path).size > max_file_bytes) {
        throw Error(located(display(path), "is larger than the limit of 1 MiB"));
    }
    std::string text(without_byte_order_mark(as_text(read_input(path))));
    if (text.find('\0') != std::string::npos) {
        throw Error(located(display(path), "is not UTF-8 text; if it is UTF-16, save it as UTF-8"));
    }
    if (text.find('\n') == std::string::npos) {
        std::ranges::replace(text, '\r', '\n');
    }
    std::erase(text, '\r');
    return text;
}

/// The length and kind of the token that `rest` starts with. An unclosed quote has no length.
std::pair<std::size_t, TokenKind> measure(std::string_view rest) {
    if (rest[0] == '"') {
        const std::size_t close = end_of(rest, "\"", 1);
        return {close < end_of(rest, "\n", 1) ? close + 1 : 0, TokenKind::quoted};
    }
    const std::size_t word = std::min(rest.find_first_not_of(name_characters), rest.size());
    if (word == 0) {
        return {1, TokenKind::symbol};
    }
    return {word, digits.find(rest[0]) != std::string_view::npos ? TokenKind::number : TokenKind::name};
}

/// Empty if a token of this length can start so.
std::string_view fault_of(char first, std::size_t length) {
    if (length == 0) {
        return "this quote is never closed";
    }
    const bool is_printable = first >= ' ' && first <= '~';
    return is_printable ? "" : "only comments and file names may hold characters beyond ASCII, such as curly quotes";
}

} // namespace

Tokens::Tokens(const std::filesystem::path& path, std::vector<std::filesystem::path>& read) {
    add_file(path, read);
}

void Tokens::fail(const Token& token, std::string_view cause) const {
    throw Error(located(fmt::format("{}:{}", display(files[token.file]), token.line), cause));
}

std::filesystem::path Tokens::resolve(const Token& name) const {
    return follow(files[name.file].parent_path(), path_from_reference(name.text)).lexically_normal();
}

void Tokens::add_file(const std::filesystem::path& path, std::vector<std::filesystem::path>& read) {
    files.push_back(path);
    read.push_back(path);
    const std::vector<Token> own = split(read_text(path), files.size() - 1);
    for (std::size_t index = 0; index < own.size(); ++index) {
        const Token& token = own[index];
        if (!token.starts_line || !token.is("#") || index + 1 == own.size() || !own[index + 1].is("include")) {
            all.push_back(token);
            continue;
        }
        index += 2;
        if (index == own.size() || own[index].kind != TokenKind::quoted) {
            fail(token, "expected a file's name in double quotes after #include");
        }
        const std::string place = fmt::format("{}:{}", display(path), token.line);
        const std::filesystem::path included = at_place(place, [&] { return resolve(own[index]); });
        if (files.size() == max_files) {
            fail(token, fmt::format("a material may have at most {} files", max_files));
        }
        if (std::ranges::find(files, included) == files.end()) {
            at_place(place, [&] { add_file(included, read); });
        }
    }
}

std::vector<Token> Tokens::split(std::string_view text, std::size_t file) const {
    std::vector<Token> tokens;
    Token next{.file = file, .line = 1, .starts_line = true};
    const auto skip = [&](std::size_t length) {
        next.line += static_cast<std::size_t>(std::ranges::count(text.substr(0, length), '\n'));
        next.follows_space = true;
        text.remove_prefix(length);
    };
    while (!text.empty()) {
        if (text.starts_with("//")) {
            const std::size_t end = end_of(text, "\n", 2);
            if (!next.starts_line) {
                tokens.back().comment = trimmed(text.substr(2, end - 2));
            }
            skip(end);
        } else if (text.starts_with("/*")) {
            if (end_of(text, "*/", 2) == text.size()) {
                fail(next, "this comment is never closed");
            }
            skip(end_of(text, "*/", 2) + 2);
        } else if (text.starts_with("\\\n") || text.starts_with("\xC2\xA0")) { // or a no-break space
            skip(2);
        } else if (std::string_view(" \t\n\f\v").find(text[0]) != std::string_view::npos) {
            next.starts_line |= text[0] == '\n';
            skip(1);
        } else {
            const auto [length, kind] = measure(text);
            if (const std::string_view fault = fault_of(text[0], length); !fault.empty()) {
                fail(next, fault);
            }
            next.kind = kind;
            next.text = kind == TokenKind::quoted ? text.substr(1, length - 2) : text.substr(0, length);
            next.in_directive = next.starts_line ? next.is("#") : next.in_directive;
            tokens.push_back(next);
            next.follows_space = next.starts_line = false;
            text.remove_prefix(length);
        }
    }
    return tokens;
}

} // namespace gloam::io::material
