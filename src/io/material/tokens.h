#pragma once

// Splits a `.material` file and all that it includes into GLSL's tokens.

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::io::material {

enum class TokenKind { name, number, quoted, symbol };

struct Token {
    TokenKind kind = TokenKind::symbol;
    std::string text{}; ///< Without any quotes.
    std::size_t file = 0;
    std::size_t line = 0;
    bool follows_space = false;
    bool starts_line = false;  ///< A backslash joins lines.
    bool in_directive = false; ///< On a line that starts with #.
    std::string comment{};     ///< Any that follows it on its line.

    [[nodiscard]] bool is(std::string_view other) const { return kind != TokenKind::quoted && text == other; }
};

class Tokens {
public:
    /// Adds each file to `read` before it tries it.
    Tokens(const std::filesystem::path& path, std::vector<std::filesystem::path>& read);

    [[noreturn]] void fail(const Token& token, std::string_view cause) const;
    /// The file that a quoted token names.
    [[nodiscard]] std::filesystem::path resolve(const Token& name) const;

    std::vector<Token> all;
    std::vector<std::filesystem::path> files;

private:
    void add_file(const std::filesystem::path& path, std::vector<std::filesystem::path>& read);
    [[nodiscard]] std::vector<Token> split(std::string_view text, std::size_t file) const;
};

} // namespace gloam::io::material
