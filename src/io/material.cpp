// Turns a `.material` file or an extension into the GLSL that the renderer expects. Each global name of the user's
// gets a prefix, so that none can collide with the engine's, in this version or a later one.

#include "io/material.h"

#include "core/files.h"
#include "io/input.h"
#include "io/material/declarations.h"
#include "io/material/globals.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>

namespace gloam::io {
namespace {

using material::Names;
using material::Token;
using material::TokenKind;

constexpr std::string_view prefix = "user_";
constexpr std::string_view material_functions =
    "'void surface(Point, inout Surface)', 'void vertex(inout Vertex)' and 'float coverage(Point)'";
constexpr std::string_view extension_functions =
    "'vec4 pass(Pixel pixel)', or with no options, inputs or output 'vec3 light(Face face)'";

bool mentions(const std::vector<Token>& code, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(code,
                               [&](const Token& token) { return std::ranges::find(names, token.text) != names.end(); });
}

std::string line_directive(const Token& token) {
    return fmt::format("\n#line {} \"@{}\"\n", token.line, token.file);
}

/// The engine's macros are in capitals, so any such name of the user's gets the prefix, local or not.
bool could_be_macro(const std::vector<Token>& code, std::size_t index) {
    const std::string& name = code[index].text;
    const bool ends_number = index > 1 && code[index - 1].is(".") && code[index - 2].kind == TokenKind::number;
    return !ends_number && !name.starts_with("GL_") && !name.starts_with("__") &&
           std::ranges::none_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

/// What goes between two tokens. A line directive must not come among a macro's arguments.
std::string spacing(const Token& before, const Token& token, bool in_parentheses) {
    if ((before.line == token.line && before.file == token.file) || (token.in_directive && !token.starts_line)) {
        return token.follows_space ? " " : "";
    }
    if (in_parentheses && before.file == token.file) {
        std::string breaks(token.line - before.line, '\n');
        return breaks;
    }
    return line_directive(token);
}

/// A struct's members keep their names, wherever they appear.
std::string renamed_code(const std::vector<Token>& code, const Names& names) {
    std::string glsl;
    bool in_struct = false;
    int parentheses = 0;
    const Token start;
    for (std::size_t index = 0; index < code.size(); ++index) {
        const Token& token = code[index];
        const Token& before = index > 0 ? code[index - 1] : start;
        const Token& earlier = index > 1 ? code[index - 2] : start;
        glsl += spacing(before, token, parentheses > 0);
        parentheses += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));

        in_struct = (token.is("{") && earlier.is("struct")) || (in_struct && !token.is("}"));
        const bool is_member = before.is(".") || (in_struct && (before.kind == TokenKind::name || before.is(",")));
        if (token.kind == TokenKind::name &&
            ((!is_member && names.contains(token.text)) || could_be_macro(code, index))) {
            glsl += prefix;
        }
        glsl += token.text;
        if (token.is("(") && before.is("vertex") && earlier.is("void")) {
            glsl += "precise "; // so that all passes agree on where a vertex goes
        }
    }
    return glsl + "\n";
}

/// The globals that hold the parameters and varyings, and the functions that fill and read them.
std::string interface_code(const detail::ShaderSource& source, const material::Declarations& declarations) {
    // In the order of `ParameterValue`.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> types{
        {{"bool", "bool({}.x)"},
         {"int", "int({}.x)"},
         {"float", "uintBitsToFloat({}.x)"},
         {"vec3", "uintBitsToFloat({}.xyz)"},
         {"offered_Texture", "offered_Texture({}.x)"}}};
    std::string globals;
    std::string load;
    auto place = declarations.places.begin();
    for (std::size_t index = 0; const Parameter& parameter : source.parameters) {
        const auto& [type, conversion] = types.at(parameter.value.index());
        globals += fmt::format("{}{} {}{};", line_directive(*place++), type, prefix, parameter.name);
        load += fmt::format("{}{} = {};\n", prefix, parameter.name,
                            fmt::format(fmt::runtime(conversion),
                                        fmt::format("params.scene.materials.at[material].parameters.at[{}]", index++)));
    }
    for (int number = 0; const Token& input : declarations.inputs) {
        globals += fmt::format("{}const offered_Input {}{} = offered_Input({});", line_directive(input), prefix,
                               input.text, number++);
    }
    std::string pack;
    std::string unpack;
    for (int used = 0; const material::Varying& varying : declarations.varyings) {
        globals += fmt::format("{}{} {}{};", line_directive(*place++), varying.type, prefix, varying.name);
        for (int part = 0; part < varying.size; ++part, ++used) {
            pack += fmt::format("passed[{}][{}] = {}{}.{};\n", used / 4, used % 4, prefix, varying.name, "xyzw"[part]);
            unpack +=
                fmt::format("{}{}.{} = passed[{}][{}];\n", prefix, varying.name, "xyzw"[part], used / 4, used % 4);
        }
    }
    return fmt::format("{}\nvoid load_parameters(uint material) {{\n{}}}\n"
                       "void pack_varyings(inout mat2x4 passed) {{\n{}}}\n"
                       "void unpack_varyings(mat2x4 passed) {{\n{}}}\n",
                       globals, load, pack, unpack);
}

std::string whole_code(const detail::ShaderSource& source, const material::Declarations& declarations,
                       const std::vector<Token>& code, Names names, std::vector<const char*> offered) {
    for (const std::vector<Token>* declared : {&declarations.places, &declarations.inputs}) {
        for (const Token& name : *declared) {
            names.insert(name.text);
        }
    }
    names.insert("params"); // the engine's own inputs may change
    // What the engine offers gives way to a name of the user's, so that later versions can offer more.
    offered.insert(offered.end(), {"Texture", "time", "sample_texture"});
    std::string aliases;
    for (const char* name : offered) {
        if (names.insert(name).second) {
            aliases += fmt::format("#define {0}{1} offered_{1}\n", prefix, name);
        }
    }
    return aliases + interface_code(source, declarations) + renamed_code(code, names);
}

std::string without(std::string text, std::string_view part) {
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
        text.erase(at, part.size());
    }
    return text;
}

} // namespace

detail::ShaderSource load_material_source(const std::filesystem::path& path, std::vector<std::filesystem::path>& read) {
    material::Tokens tokens(path, read);
    detail::ShaderSource source{.files = tokens.files};
    const material::Declarations declarations = material::take_declarations(tokens, source, read);
    const std::vector<Token>& code = tokens.all;

    Names names = material::global_names(tokens);
    material::check_material_code(tokens);
    if (!names.contains("surface")) {
        throw Error(located(display(path), "it must define 'void surface(Point point, inout Surface surface)'"));
    }
    source.has_vertex = names.contains("vertex");
    source.has_coverage = names.contains("coverage");
    source.sets_layers = mentions(code, {"clearcoat", "anisotropy", "sheen_color", "subsurface"});
    source.sets_transmission = mentions(code, {"transmission"});
    source.is_restless = mentions(code, {"time"}) || (source.has_coverage && mentions(code, {"to_eye", "depth"}));
    source.reads_scene = mentions(code, {"scene_color", "scene_depth"});
    if (source.has_vertex && !declarations.gives_reach) {
        throw Error(
            located(display(path), "with vertex() it must say how far vertices move, as in 'option reach = 0.5;'"));
    }

    source.glsl =
        whole_code(source, declarations, code, std::move(names),
                   {"Vertex", "Point", "Surface", "instance_values", "object_to_world", "scene_color", "scene_depth"});
    return source;
}

detail::ShaderSource load_extension_source(const std::filesystem::path& path,
                                           std::vector<std::filesystem::path>& read) {
    material::Tokens tokens(path, read);
    detail::ShaderSource source{.use = detail::ShaderUse::extension, .files = tokens.files};
    const material::Declarations declarations = material::take_declarations(tokens, source, read);
    Names names = material::global_names(tokens);
    source.is_restless = mentions(tokens.all, {"time"});
    if (names.contains("pass")) {
        const detail::PassSource& pass = source.pass ? *source.pass : source.pass.emplace();
        if (pass.scale != 1 && pass.output.empty()) {
            throw Error(located(display(path), "with a scale it needs an image of its own, as in 'output small;'"));
        }
        source.glsl = whole_code(source, declarations, tokens.all, std::move(names),
                                 {"Pixel", "Input", "Surface", "scene_color", "scene_surface", "sample_input"});
    } else if (names.contains("light") && !source.pass) {
        source.glsl = whole_code(source, declarations, tokens.all, std::move(names),
                                 {"Face", "Hit", "is_solid", "trace", "sky_luminance"});
    } else {
        throw Error(located(display(path), fmt::format("it must define {}", extension_functions)));
    }
    return source;
}

std::string explain_compile_errors(const detail::ShaderSource& source, std::string_view messages) {
    // The first is the cause; the rest mostly follow from it.
    const std::string_view first = messages.substr(0, messages.find('\n'));
    const std::size_t cause = first.find("error: ");
    std::string text(first.substr(cause == std::string_view::npos ? 0 : cause + 7));
    for (const std::string_view noise : {prefix, std::string_view("offered_"), std::string_view("'' :  ")}) {
        text = without(std::move(text), noise);
    }
    std::size_t file = 0;
    const char* const end = std::to_address(first.end());
    if (first.starts_with('@') && cause != std::string_view::npos) {
        const char* const line = std::from_chars(std::to_address(first.begin() + 1), end, file).ptr;
        return located(display(source.files.at(file)) + std::string(line, std::to_address(first.begin() + cause - 2)),
                       text);
    }
    return located(display(source.files.front()),
                   fmt::format("{}; the functions are {}, outside any #if, and each brace must be closed", text,
                               source.use == detail::ShaderUse::material ? material_functions : extension_functions));
}

} // namespace gloam::io
