#include "level/builder.h"

#include "core/files.h"
#include "io/input.h"
#include "level/builtins.h"
#include "level/placement.h"
#include "level/stage.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace gloam::level {
namespace {

constexpr std::size_t max_prefab_depth = 32;
constexpr std::size_t max_unfolded_entities = 2'000'000;

const std::vector<std::string_view>& record_keys() {
    static const std::vector<std::string_view> all = [] {
        std::vector<std::string_view> keys{"name", "parent", "position", "rotation", "scale", "prefab", "overrides"};
        std::ranges::transform(kinds(), std::back_inserter(keys), &Kind::key);
        return keys;
    }();
    return all;
}

} // namespace

void place(Entity entity, const Layers& layers, Transform transform) {
    for (const Layer& layer : layers) {
        expect(layer.json->is_object(), *layer.json, "an object");
        read_placement(*layer.json, transform);
    }
    entity.set_transform(transform);
    if (const Layers names = layers_of(layers, "name"); !names.empty()) {
        const Json& name = *names.back().json;
        io::at_place("name", [&] { expect(name.is_string(), name, "text"); });
        entity.set_name(name.get<std::string>());
    }
}

void Builder::build(Entity entity, const Layers& layers, bool was_built, std::vector<Entity>& content) {
    top_ = entity;
    content_ = &content;
    if (was_built) {
        entity.set_name("");
    }
    dress(entity, unfold(entity, layers), false, was_built);
    content_ = nullptr;
}

void Builder::patch(const Entity& entity, const Layers& layers) {
    dress(entity, layers, true, false);
}

void Builder::finish() {
    for (const Late& late : std::exchange(late_, {})) {
        Subject subject{*this, late.entity, late.is_patch};
        stage_->problems().resume(late.subject);
        stage_->problems().attempt(io::located(late.place, late.kind->key),
                                   [&] { late.kind->apply(subject, late.layers); });
    }
}

Entity Builder::add_child(const Entity& parent, const Model& model) {
    const Entity root = stage_->scene().add(model);
    adopt(root, parent);
    return root;
}

void Builder::adopt(Entity child, const Entity& parent) {
    child.set_parent(parent);
    if (content_ != nullptr && parent == top_) {
        content_->push_back(std::move(child));
    }
}

Layers Builder::unfold(const Entity& entity, Layers layers) {
    const Layers names = layers_of(layers, "prefab");
    if (names.empty()) {
        return layers;
    }
    bool is_unfolded = false;
    const std::size_t depth = unfolding_.size();
    stage_->problems().attempt("prefab", [&] {
        if (const auto file = names.back().scope.file(*names.back().json)) {
            const Layers root =
                unfold_prefab(entity, {*stage_, stage_->assets().prefab(*file)}, layers_of(layers, "overrides"));
            layers.insert(layers.begin(), root.begin(), root.end());
            is_unfolded = true;
        }
    });
    unfolding_.resize(depth);
    if (!is_unfolded) {
        add_child(entity, stage_->assets().builtin_model(placeholder_name));
    }
    return layers;
}

Layers Builder::unfold_prefab(const Entity& entity, const Scope& prefab, const Layers& overrides) {
    const Document& document = prefab.source().document;
    const std::string file = display(prefab.source().path.filename());
    if (&prefab.source() == &stage_->scope().source() || std::ranges::count(unfolding_, &prefab.source()) > 0) {
        throw Error(file + " contains itself");
    }
    unfolding_.push_back(&prefab.source());
    unfolded_ += document.records().size() + 1;
    if (unfolding_.size() > max_prefab_depth || unfolded_ > max_unfolded_entities) {
        throw Error(
            fmt::format("prefabs may lie {} deep and hold {} entities", max_prefab_depth, max_unfolded_entities));
    }

    // A prefab's only root is the entity itself.
    const Id root = document.children(no_id).size() == 1 ? *document.children(no_id).begin() : no_id;
    const std::vector<Id> ids = document.branch(no_id);
    for (const Id id : ids) {
        const Entity made = prefab.entities()[id] = id == root ? entity : stage_->scene().add();
        if (const Id above = document.parent(id); id != root) {
            adopt(made, above == no_id ? entity : prefab.entities().at(above));
        }
    }
    Layers of_root;
    for (const Id id : ids) {
        Layers layers = layers_of(overrides, std::to_string(id));
        layers.insert(layers.begin(), {document.find(id), prefab});
        stage_->problems().attempt(io::located(file, describe_entity(id, *document.find(id))), [&] {
            layers = unfold(prefab.entities().at(id), layers);
            if (id == root) {
                of_root = std::move(layers);
            } else {
                dress(prefab.entities().at(id), layers, false, false);
            }
        });
    }
    return of_root;
}

void Builder::dress(const Entity& entity, const Layers& layers, bool is_patch, bool was_built) {
    Problems& problems = stage_->problems();
    place(entity, layers, is_patch ? entity.transform() : Transform());
    for (const Layer& layer : layers) {
        layer.scope.warn_of_unknown_keys(*layer.json, record_keys());
    }
    Subject subject{*this, entity, is_patch};
    for (const Kind& kind : kinds()) {
        const Layers own = layers_of(layers, kind.key);
        const auto names_it = [&kind](const Layer& layer) { return layer.json->contains(kind.key); };
        if (own.empty()) {
            if (was_built || (is_patch && std::ranges::any_of(layers, names_it))) {
                kind.remove(entity);
            }
        } else if (kind.is_late) {
            late_.push_back({&kind, entity, own, is_patch, problems.subject(), problems.place()});
        } else if (!problems.attempt(std::string(kind.key), [&] { kind.apply(subject, own); })) {
            kind.remove(entity);
        }
    }
}

} // namespace gloam::level
