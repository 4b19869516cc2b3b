#include <gloam/material.h>

#include "scene/material_state.h"
#include "scene/shader_state.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>

namespace gloam {
namespace {

void check(MaterialData& data) {
    Fields(data).check();
    for (const detail::MapSlot& slot : detail::map_slots) {
        const TextureMap& map = data.*slot.map;
        if (map.uv_set != 0 && map.uv_set != 1) {
            throw Error(fmt::format("uv_set: must be 0 or 1, not {}", map.uv_set));
        }
        if (!std::isfinite(map.offset.x + map.offset.y + map.rotation + map.scale.x + map.scale.y)) {
            throw Error("a map's offset, rotation and scale must be finite");
        }
    }
}

} // namespace

std::span<const std::string_view> choice_names(AlphaMode /*mode*/) {
    static constexpr std::array<std::string_view, 3> names{"opaque", "mask", "blend"};
    return names;
}

Material::Material() : state_(std::make_shared<detail::MaterialState>()) {}

Material::Material(MaterialData data) : Material() {
    check(data);
    detail::check_parameters(data);
    state_->data = std::move(data);
}

const MaterialData& Material::data() const {
    return state_->data;
}

std::vector<Parameter> Material::parameters() const {
    return detail::parameters_of(state_->data);
}

void Material::set_parameter(const std::string& name, ParameterValue value) {
    MaterialData changed = state_->data;
    changed.parameters.insert_or_assign(name, std::move(value));
    set(std::move(changed));
}

void Material::set(MaterialData data) {
    check(data);
    // A reload may have taken parameters away, so values that it had before are not checked again.
    MaterialData news{.shader = data.shader, .parameters = data.parameters};
    std::erase_if(news.parameters, [&](const auto& parameter) {
        const auto old = state_->data.parameters.find(parameter.first);
        return data.shader == state_->data.shader && old != state_->data.parameters.end() && *old == parameter;
    });
    detail::check_parameters(news);
    state_->data = std::move(data);
    ++state_->version;
    ++detail::material_changes;
}

} // namespace gloam
