#include "io/material/globals.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

namespace gloam::io::material {
namespace {

/// `rest` starts at a global name, in a statement that starts with `first`.
void check_global(const Tokens& tokens, const Token& first, std::span<const Token> rest) {
    const Token& name = rest[0];
    if (!rest[1].is("(") && !rest[1].is("{") && !first.is("const")) {
        // Functions run several times for each pixel, and before any parameter is set.
        tokens.fail(name, fmt::format("'{}' must be const, a parameter or a varying", name.text));
    }
}

} // namespace

void check_material_code(const Tokens& tokens) {
    for (auto token = tokens.all.begin(); token != tokens.all.end(); ++token) {
        if (token->is("discard")) {
            tokens.fail(*token, "in place of discard, return 0 from 'float coverage(Point point)'");
        }
        const bool is_hook =
            token != tokens.all.begin() && token[-1].is("void") && (token->is("surface") || token->is("vertex"));
        if (is_hook &&
            std::none_of(token, std::find_if(token, tokens.all.end(), [](const Token& it) { return it.is(")"); }),
                         [](const Token& it) { return it.is("inout"); })) {
            tokens.fail(*token, fmt::format("{}() needs 'inout' before its last argument, or its changes are lost",
                                            token->text));
        }
    }
}

Names global_names(const Tokens& tokens) {
    Names names;
    std::vector<Token> code;
    for (bool is_defined = false; const Token& token : tokens.all) {
        if (token.is("uniform")) {
            tokens.fail(token, "in place of a uniform, write 'parameter TYPE NAME = VALUE;'");
        }
        if (!token.in_directive) {
            code.push_back(token);
        } else if (std::exchange(is_defined, token.is("define"))) {
            names.insert(token.text);
        }
    }

    int depth = 0;
    bool in_initialiser = false;
    std::size_t statement = 0;
    for (std::size_t index = 1; index + 1 < code.size(); ++index) {
        const Token& before = code[index - 1];
        const Token& token = code[index];
        statement = depth == 0 && (before.is(";") || (before.is("}") && !in_initialiser)) ? index : statement;
        depth += static_cast<int>(token.is("{") || token.is("(") || token.is("["));
        depth -= static_cast<int>(token.is("}") || token.is(")") || token.is("]"));
        if (depth != 0 || code[statement].is("precision")) {
            continue;
        }
        in_initialiser = token.is("=") || (in_initialiser && !token.is(";") && !token.is(","));
        const bool follows_type =
            (before.kind == TokenKind::name && !before.is("const")) || before.is("]") || before.is(",");
        if (token.kind == TokenKind::name && !in_initialiser && follows_type &&
            code[index + 1].kind == TokenKind::symbol) {
            check_global(tokens, code[statement], std::span(code).subspan(index));
            names.insert(token.text);
        }
    }
    return names;
}

} // namespace gloam::io::material
