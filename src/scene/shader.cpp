#include "scene/shader_state.h"

#include "core/access.h"
#include "core/files.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace gloam {

void Parameter::reflect(Fields& fields) {
    std::visit(
        [&]<class T>(T& held) {
            if constexpr (!std::same_as<T, Texture>) {
                fields.add(name, &held, {.doc = doc, .min = min, .max = max, .is_color = is_color});
            }
        },
        value);
}

MaterialShader::MaterialShader(std::shared_ptr<detail::ShaderState> state) : state_(std::move(state)) {}

std::filesystem::path MaterialShader::path() const {
    return state_ ? state_->path : std::filesystem::path();
}

namespace detail {
namespace {

/// False if the value is of another type. A whole number will do for a float.
bool assign(Parameter& parameter, const ParameterValue& value) {
    if (std::holds_alternative<float>(parameter.value) && std::holds_alternative<int>(value)) {
        parameter.value = static_cast<float>(std::get<int>(value));
    } else if (parameter.value.index() == value.index()) {
        parameter.value = value;
    } else {
        return false;
    }
    return true;
}

} // namespace

std::span<const std::string_view> choice_names(PassStage) {
    static constexpr std::array<std::string_view, 2> names{"lit", "finished"};
    return names;
}

std::shared_ptr<const ShaderVersion> shader_version(const MaterialData& data) {
    return data.shader ? Access::state(data.shader)->version.load() : nullptr;
}

MaterialData with_options(MaterialData data) {
    if (const auto version = shader_version(data)) {
        const Fields fields(data);
        for (const auto& [key, text] : version->source.options) {
            fields.at(key).parse(text);
        }
        if (version->source.has_coverage && data.alpha_mode == AlphaMode::opaque) {
            data.alpha_mode = AlphaMode::mask;
        }
    }
    return data;
}

std::vector<Parameter> parameters_of(const MaterialData& data) {
    const auto version = shader_version(data);
    std::vector<Parameter> parameters = version ? version->source.parameters : std::vector<Parameter>();
    for (Parameter& parameter : parameters) {
        if (const auto own = data.parameters.find(parameter.name); own != data.parameters.end()) {
            assign(parameter, own->second);
        }
    }
    return parameters;
}

void check_parameters(const MaterialData& data) {
    std::vector<Parameter> known = parameters_of(data);
    for (const auto& [name, value] : data.parameters) {
        const auto parameter = std::ranges::find(known, name, &Parameter::name);
        if (parameter == known.end()) {
            const std::string names = fmt::to_string(fmt::join(known | std::views::transform(&Parameter::name), ", "));
            throw Error(fmt::format("parameters: there is no '{}'; {} has {}", name,
                                    data.shader ? display(data.shader.path()) : "a material with no shader",
                                    known.empty() ? "none" : names));
        }
        if (!assign(*parameter, value)) {
            constexpr std::array types{"a bool", "an int", "a float", "a vec3", "a texture"};
            throw Error(fmt::format("{}: must be {}, not {}", name, types.at(parameter->value.index()),
                                    types.at(value.index())));
        }
        Fields(*parameter).check();
    }
}

} // namespace detail
} // namespace gloam
