#include "io/material/declarations.h"

#include "io/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace gloam::io::material {
namespace {

constexpr int max_varying_floats = 8;
constexpr std::size_t max_parameters = 256;

/// From its keyword up to its semicolon.
using Statement = std::span<const Token>;

std::string joined(Statement tokens) {
    std::string text;
    for (const Token& token : tokens) {
        const bool has_suffix =
            token.kind == TokenKind::number && (token.text.ends_with('f') || token.text.ends_with('F'));
        text += token.follows_space && !text.empty() ? " " : "";
        text += token.text.substr(0, token.text.size() - (has_suffix ? 1 : 0));
    }
    return text;
}

/// As `Field::parse` takes it, so `vec3(1, 2, 3)` loses its constructor.
std::string value_text(Statement tokens) {
    const bool is_constructed = tokens.size() > 3 && tokens[0].is("vec3") && tokens[1].is("(") && tokens.back().is(")");
    const std::string text = joined(is_constructed ? tokens.subspan(2, tokens.size() - 3) : tokens);
    return is_constructed && text.find(',') == std::string::npos ? fmt::format("{0},{0},{0}", text) : text;
}

Parameter parameter_of_type(std::string_view type) {
    if (type == "bool") {
        return {.value = false};
    }
    if (type == "int") {
        return {.value = 0};
    }
    if (type == "float") {
        return {.value = 0.0F};
    }
    if (type == "vec3" || type == "color") {
        return {.value = glm::vec3(0), .is_color = type == "color"};
    }
    if (type == "texture" || type == "data_texture") {
        return {.value = Texture(), .is_color = type == "texture"};
    }
    throw Error(fmt::format(
        "'{}' is no type of parameter; expected bool, int, float, vec3, color, texture or data_texture", type));
}

void read_range(Statement tokens, Parameter& parameter) {
    const auto to = std::ranges::find_if(tokens, [](const Token& token) { return token.is("to"); });
    if (to == tokens.end()) {
        throw Error("expected a range such as 'from 0 to 1'");
    }
    const auto number = [](Statement part) {
        float value = 0;
        Field{.key = "range", .info = {}, .value = &value}.parse(joined(part));
        return value;
    };
    parameter.min = number({tokens.begin(), to});
    parameter.max = number({to + 1, tokens.end()});
}

class Reader {
public:
    Reader(const Tokens& tokens, detail::ShaderSource& source, std::vector<std::filesystem::path>& read)
        : tokens_(&tokens), source_(&source), read_(&read) {}

    void add_parameter(Statement statement, const std::string& doc) {
        if (statement.size() < 3 || (statement.size() > 3 && !statement[3].is("="))) {
            throw Error("expected 'parameter TYPE NAME = VALUE;'");
        }
        if (source_->parameters.size() == max_parameters) {
            throw Error(fmt::format("a file may have at most {} parameters", max_parameters));
        }
        Parameter parameter = parameter_of_type(statement[1].text);
        parameter.name = claim_name(statement[2]);
        parameter.doc = doc;
        const Statement value = statement.subspan(std::min<std::size_t>(4, statement.size()));
        if (std::holds_alternative<Texture>(parameter.value)) {
            parameter.value = read_texture(value);
        } else {
            const auto from = std::ranges::find_if(value, [](const Token& token) { return token.is("from"); });
            if (from != value.end()) {
                read_range({from + 1, value.end()}, parameter);
            } else if (parameter.is_color) {
                parameter.min = 0;
            }
            Fields(parameter).begin()->parse(value_text({value.begin(), from}));
        }
        source_->parameters.push_back(std::move(parameter));
        result.places.insert(result.places.begin() + std::ssize(source_->parameters) - 1, statement[2]);
    }

    void add_option(Statement statement) {
        if (statement.size() < 4 || !statement[2].is("=")) {
            throw Error("expected 'option NAME = VALUE;'");
        }
        if (source_->use == detail::ShaderUse::extension) {
            Fields(pass()).at(statement[1].text).parse(value_text(statement.subspan(3)));
            return;
        }
        MaterialData data;
        Fields fields(data);
        const auto data_fields = std::ranges::distance(fields);
        source_->geometry.reflect(fields);
        const Field& field = fields.at(statement[1].text);
        field.parse(value_text(statement.subspan(3)));
        result.gives_reach |= field.key == "reach";
        if (&field - &*fields.begin() < data_fields) {
            source_->options.emplace_back(field.key, field.text());
        }
    }

    void add_varying(Statement statement) {
        if (source_->use != detail::ShaderUse::material) {
            throw Error("only a material has varyings");
        }
        constexpr std::array<std::string_view, 4> types{"float", "vec2", "vec3", "vec4"};
        const auto size = statement.size() == 3 ? std::ranges::find(types, statement[1].text) - types.begin() + 1 : 5;
        if (size > 4) {
            throw Error("expected 'varying TYPE NAME;' with float, vec2, vec3 or vec4");
        }
        varying_floats_ += static_cast<int>(size);
        if (varying_floats_ > max_varying_floats) {
            throw Error(fmt::format("the varyings may hold at most {} numbers in all", max_varying_floats));
        }
        result.varyings.push_back({statement[1].text, claim_name(statement[2]), static_cast<int>(size)});
        result.places.push_back(statement[2]);
    }

    /// An input or the output.
    void add_image(Statement statement) {
        if (source_->use != detail::ShaderUse::extension) {
            throw Error("only a pass has inputs and an output");
        }
        if (statement.size() != 2 || statement[1].kind != TokenKind::name) {
            throw Error(fmt::format("expected '{} NAME;'", statement[0].text));
        }
        if (statement[0].is("output")) {
            if (!std::exchange(pass().output, statement[1].text).empty()) {
                throw Error("a pass has only one output");
            }
        } else if (pass().inputs.size() == detail::PassSource::most_inputs) {
            throw Error(fmt::format("a pass may have at most {} inputs", detail::PassSource::most_inputs));
        } else {
            pass().inputs.push_back(claim_name(statement[1]));
            result.inputs.push_back(statement[1]);
        }
    }

    Declarations result;

private:
    detail::PassSource& pass() { return source_->pass ? *source_->pass : source_->pass.emplace(); }

    [[nodiscard]] std::string claim_name(const Token& name) const {
        if (name.kind != TokenKind::name) {
            throw Error(fmt::format("expected a name, not {}", excerpt(name.text)));
        }
        if (std::ranges::find(result.places, name.text, &Token::text) != result.places.end() ||
            std::ranges::find(result.inputs, name.text, &Token::text) != result.inputs.end()) {
            throw Error(fmt::format("'{}' is declared twice", name.text));
        }
        return name.text;
    }

    /// With no file it is white.
    Texture read_texture(Statement value) {
        if (value.empty()) {
            return {};
        }
        if (value.size() != 1 || value[0].kind != TokenKind::quoted) {
            throw Error("expected an image's path in double quotes");
        }
        return Texture(load_image(read_->emplace_back(tokens_->resolve(value[0]))));
    }

    const Tokens* tokens_;
    detail::ShaderSource* source_;
    std::vector<std::filesystem::path>* read_;
    int varying_floats_ = 0;
};

bool is_keyword(const Token& token) {
    return token.is("parameter") || token.is("option") || token.is("varying") || token.is("input") ||
           token.is("output");
}

/// `directive` follows a #.
int change_of_conditions(const Token& directive) {
    return static_cast<int>(directive.text.starts_with("if")) - static_cast<int>(directive.is("endif"));
}

using Place = std::vector<Token>::const_iterator;

/// Returns its semicolon.
Place read_statement(const Tokens& tokens, Place keyword, Reader& reader) {
    const auto end =
        std::find_if(keyword + 1, tokens.all.cend(), [](const Token& it) { return it.is(";") || it.starts_line; });
    if (end == tokens.all.cend() || !end->is(";")) {
        tokens.fail(*keyword, "expected a semicolon at the end of this line");
    }
    try {
        if (keyword->is("parameter")) {
            reader.add_parameter({keyword, end}, end->comment);
        } else if (keyword->is("option")) {
            reader.add_option({keyword, end});
        } else if (keyword->is("varying")) {
            reader.add_varying({keyword, end});
        } else {
            reader.add_image({keyword, end});
        }
    } catch (const Error& error) {
        tokens.fail(*keyword, error.what());
    }
    return end;
}

} // namespace

Declarations take_declarations(Tokens& tokens, detail::ShaderSource& source, std::vector<std::filesystem::path>& read) {
    Reader reader(tokens, source, read);
    std::vector<Token> code;
    int depth = 0;
    int conditions = 0;
    bool starts_statement = true;
    for (auto token = tokens.all.cbegin(); token != tokens.all.cend(); ++token) {
        if (token->in_directive) {
            conditions += !token->starts_line && code.back().starts_line ? change_of_conditions(*token) : 0;
            code.push_back(*token);
        } else if (depth > 0 || !starts_statement || !is_keyword(*token)) {
            depth += static_cast<int>(token->is("{")) - static_cast<int>(token->is("}"));
            starts_statement = token->is(";") || token->is("}");
            code.push_back(*token);
        } else {
            if (conditions > 0) {
                tokens.fail(*token, fmt::format("#if has no effect on '{}', so move this out of it", token->text));
            }
            token = read_statement(tokens, token, reader);
        }
    }
    tokens.all = std::move(code);
    return std::move(reader.result);
}

} // namespace gloam::io::material
