#include "level/materials.h"

#include "io/input.h"
#include "level/builtins.h"
#include "level/stage.h"
#include "scene/material_state.h"

#include <fmt/format.h>

#include <array>

namespace gloam {
// Inline, so that `Form` finds these by argument-dependent lookup.
inline namespace forms {
inline namespace {

std::span<const std::string_view> choice_names(TextureWrap) {
    static constexpr auto names = std::to_array<std::string_view>({"repeat", "mirror", "clamp"});
    return names;
}

std::span<const std::string_view> choice_names(TextureFilter) {
    static constexpr auto names = std::to_array<std::string_view>({"nearest", "linear"});
    return names;
}

} // namespace
} // namespace forms

namespace level {
namespace {

constexpr auto map_names = std::to_array<std::string_view>(
    {"base_color_map", "metallic_roughness_map", "specular_map", "specular_color_map", "emission_map", "normal_map",
     "occlusion_map", "clearcoat_map", "clearcoat_roughness_map", "clearcoat_normal_map", "anisotropy_map",
     "sheen_color_map", "sheen_roughness_map", "transmission_map", "thickness_map", "lightmap", "height_map"});
static_assert(map_names.size() == detail::map_slots.size());

} // namespace

MaterialData MaterialEntry::finished() const {
    MaterialData whole = data;
    whole.parameters.clear();
    for (const Parameter& parameter : parameters) {
        whole.parameters[parameter.name] = parameter.value;
    }
    return whole;
}

void describe(Form& form, TextureMap& map) {
    form.link("file", LinkKind::image, "The image.",
              [&map](const Json& file, const Scope& scope) { map.texture = scope.texture(file); });
    form.add("scale", &map.scale, {.doc = "How often it repeats in each unit of UV."});
    form.add("rotation", &map.rotation, {.doc = "Turns the UVs, after scaling.", .unit = "degrees"});
    form.add("offset", &map.offset, {.doc = "Moves the UVs, after turning."});
    form.add("uv_set", &map.uv_set, {.doc = "Which of the mesh's UVs it uses.", .min = 0, .max = 1});
    form.add("wrap_u", &map.wrap_u, {.doc = "What lies to its left and right."});
    form.add("wrap_v", &map.wrap_v, {.doc = "What lies above and below it."});
    form.add("filter", &map.filter, {.doc = "When it is magnified."});
}

Slot parameters_slot(std::vector<Parameter>& parameters) {
    const auto form = [&parameters] {
        Form all;
        for (Parameter& parameter : parameters) {
            if (std::holds_alternative<Texture>(parameter.value)) {
                all.link(parameter.name, LinkKind::image, parameter.doc,
                         [&parameter](const Json& file, const Scope& scope) { parameter.value = scope.texture(file); });
            } else {
                all.add_fields(parameter);
            }
        }
        return all;
    };
    return {"parameters", {.doc = "Those that its shader declares."}, Group{form}};
}

void describe(Form& form, MaterialEntry& entry) {
    form.link("base", LinkKind::material, "The material that it starts from.",
              [&entry](const Json& name, const Scope& scope) {
                  const Material base = scope.material(name);
                  entry = {base.data(), base.parameters()};
              });
    form.add_fields(entry.data);
    for (std::size_t index = 0; const detail::MapSlot& slot : detail::map_slots) {
        form.add(std::string(map_names[index++]), &(entry.data.*slot.map),
                 {.doc = "A texture that multiplies its factor."});
    }
    form.link("shader", LinkKind::shader, "A .material file.", [&entry](const Json& reference, const Scope& scope) {
        const auto file = scope.file(reference);
        entry.data.shader = file ? scope.stage().assets().shader(*file) : MaterialShader();
        entry.parameters = Material({.shader = entry.data.shader}).parameters();
    });
    form.add(parameters_slot(entry.parameters));
}

Material Materials::named(const Scope& scope, const std::string& name) {
    const Key key(name.empty() || name.starts_with(builtin_prefix) ? nullptr : &scope.source(), name);
    if (being_read_.contains(key) || being_read_.size() > 32) {
        throw Error(fmt::format("the material {} is based on itself, or on too many others", io::excerpt(name)));
    }
    auto found = named_.find(key);
    if (found == named_.end()) {
        found = named_.emplace(key, Material(read(scope, name))).first;
    }
    return found->second;
}

Material Materials::own(const Material& shared) {
    auto found = copies_.find(&shared.data());
    if (found == copies_.end()) {
        found = copies_.try_emplace(&shared.data(), shared, Material(shared.data())).first;
    }
    return found->second.second;
}

Model Materials::own(Model model) {
    for (ModelNode& node : model.nodes) {
        for (MeshInstance& mesh : node.meshes) {
            mesh.material = own(mesh.material);
        }
    }
    return model;
}

void Materials::refresh(const Scope& scope) {
    // All are read afresh, since one may be based on another, and then poured into those that entities hold.
    std::map<Key, Material> held = named_;
    std::erase_if(named_, [&](const auto& pair) { return pair.first.first == &scope.source(); });
    for (auto& [key, material] : held) {
        if (key.first == &scope.source()) {
            material.set(named(scope, key.second).data());
        }
    }
    held.merge(named_);
    named_ = std::move(held);
}

MaterialData Materials::read(const Scope& scope, const std::string& name) {
    Assets& assets = scope.stage().assets();
    if (name.empty() || name.starts_with(builtin_prefix)) {
        return name.empty() ? MaterialData() : assets.builtin_material(name.substr(builtin_prefix.size()));
    }
    MaterialData data = assets.builtin_material(placeholder_name);
    const Json* table = member(scope.source().document.header(), "materials");
    const Json* json = table != nullptr ? member(*table, name) : nullptr;
    if (json == nullptr) {
        scope.warn(fmt::format("there is no material {}", io::excerpt(name)));
        return data;
    }
    const auto mark = being_read_.emplace(&scope.source(), name).first;
    const std::shared_ptr<void> unmark(nullptr, [&](void*) { being_read_.erase(mark); });
    scope.stage().problems().attempt("material " + io::excerpt(name), [&] {
        MaterialEntry entry;
        Form(entry).read(*json, scope);
        data = Material(entry.finished()).data();
    });
    data.name = name;
    return data;
}

} // namespace level
} // namespace gloam
