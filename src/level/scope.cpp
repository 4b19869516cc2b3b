#include "level/scope.h"

#include "io/input.h"
#include "io/project.h"
#include "level/builtins.h"
#include "level/form.h"
#include "level/stage.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gloam::level {
namespace {

const std::string& text_of(const Json& reference) {
    expect(reference.is_string(), reference, "text");
    return reference.get_ref<const std::string&>();
}

std::optional<std::string> builtin_name(const Json& reference) {
    const std::string& text = text_of(reference);
    return text.starts_with(builtin_prefix) ? std::optional(text.substr(builtin_prefix.size())) : std::nullopt;
}

template <class T>
T grid_of(const Scope& scope, const Json& reference, std::string_view kind) {
    if (is_blank(reference)) {
        return {};
    }
    const Grid grid = scope.stage().grid(scope, text_of(reference));
    if (!std::holds_alternative<T>(grid)) {
        throw Error(fmt::format("the grid {} holds no {}", io::excerpt(text_of(reference)), kind));
    }
    return std::get<T>(grid);
}

} // namespace

Scope::Scope(Stage& stage, std::shared_ptr<Source> source) : stage_(&stage), source_(std::move(source)) {}

Scope Scope::from_project_folder() const {
    Scope other(*stage_, source_);
    other.starts_from_project_ = true;
    return other;
}

std::filesystem::path Scope::path(const Json& reference) const {
    Assets& assets = stage_->assets();
    return assets.resolve(starts_from_project_ ? assets.folder() / "" : source_->path, text_of(reference));
}

std::optional<std::filesystem::path> Scope::file(const Json& reference) const {
    if (is_blank(reference)) {
        return std::nullopt;
    }
    std::filesystem::path found = path(reference);
    if (!io::project_of(found)->status(found).exists) {
        warn(fmt::format("the file {} is missing", io::excerpt(text_of(reference))));
        return std::nullopt;
    }
    return found;
}

Texture Scope::texture(const Json& reference) const {
    if (const auto found = file(reference)) {
        return stage_->assets().texture(*found);
    }
    return is_blank(reference) ? Texture() : stage_->assets().builtin_material(placeholder_name).base_color_map.texture;
}

const Model& Scope::model(const Json& reference, const ImportSettings& settings) const {
    if (const auto name = is_blank(reference) ? std::nullopt : builtin_name(reference)) {
        return stage_->assets().builtin_model(*name);
    }
    const auto found = file(reference);
    return found ? stage_->assets().model(*found, settings) : stage_->assets().builtin_model(placeholder_name);
}

Material Scope::material(const Json& reference) const {
    return stage_->materials().named(starts_from_project_ ? Scope(*stage_, source_) : *this,
                                     is_blank(reference) ? "" : text_of(reference));
}

Entity Scope::entity(const Json& reference) const {
    if (is_blank(reference)) {
        return {};
    }
    const auto found = entities_->find(read_id(reference));
    if (found == entities_->end()) {
        warn(fmt::format("there is no entity {}", reference.dump()));
        return {};
    }
    return found->second;
}

HeightField Scope::height_field(const Json& reference) const {
    return grid_of<HeightField>({*stage_, source_}, reference, "heights");
}

PaintMap Scope::paint_map(const Json& reference) const {
    return grid_of<PaintMap>({*stage_, source_}, reference, "paint");
}

void Scope::warn(std::string_view text) const {
    stage_->problems().warn(text);
}

void Scope::warn_of_unknown_keys(const Json& object, std::span<const std::string_view> known) const {
    for (const auto& pair : object.items()) {
        if (pair.key() != "extras" && std::ranges::find(known, pair.key()) == known.end()) {
            warn(describe_unknown_key(pair.key(), known));
        }
    }
}

Layers layers_of(const Layers& layers, std::string_view key) {
    Layers found;
    for (const Layer& layer : layers) {
        if (const Json* value = member(*layer.json, key); value != nullptr && value->is_null()) {
            found.clear();
        } else if (value != nullptr) {
            found.push_back({value, layer.scope});
        }
    }
    return found;
}

} // namespace gloam::level
