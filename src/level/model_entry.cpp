#include "level/model_entry.h"

#include "io/input.h"
#include "level/builder.h"
#include "level/stage.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace gloam::level {
namespace {

/// With what each layer's table of that key says about it.
std::map<std::string, Layers> layers_by_name(const Layers& layers, std::string_view key) {
    std::map<std::string, Layers> named;
    for (const Layer& table : layers_of(layers, key)) {
        for (const auto& [name, json] : table.json->items()) {
            named[name].push_back({&json, table.scope});
        }
    }
    return named;
}

Model with_own_materials(Model model, const Layers& layers) {
    const Scope& scope = layers.back().scope;
    const std::map<std::string, Layers> changes = layers_by_name(layers, "materials");
    std::map<const MaterialData*, Material> changed;
    std::set<std::string> used;
    for (ModelNode& node : model.nodes) {
        for (MeshInstance& mesh : node.meshes) {
            const MaterialData& data = mesh.material.data();
            const auto change = changes.find(data.name);
            if (change != changes.end() && !changed.contains(&data)) {
                MaterialEntry entry{data, mesh.material.parameters()};
                io::at_place("materials: " + data.name, [&] {
                    for (const Layer& layer : change->second) {
                        Form(entry).read(*layer.json, layer.scope);
                    }
                    changed.emplace(&data, entry.finished());
                });
                used.insert(data.name);
            }
            mesh.material = change != changes.end() ? changed.at(&data) : scope.stage().materials().own(mesh.material);
        }
    }
    for (const auto& pair : changes) {
        if (!used.contains(pair.first)) {
            scope.warn(fmt::format("materials: the model has no material {}", io::excerpt(pair.first)));
        }
    }
    return model;
}

std::string_view last_name(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// An export may have moved it to another parent.
Entity find_node(const std::vector<std::pair<std::string, Entity>>& nodes, const std::string& path) {
    if (const auto exact = std::ranges::find(nodes, path, &std::pair<std::string, Entity>::first);
        exact != nodes.end()) {
        return exact->second;
    }
    const auto is_namesake = [&](const auto& node) { return last_name(node.first) == last_name(path); };
    return std::ranges::count_if(nodes, is_namesake) == 1 ? std::ranges::find_if(nodes, is_namesake)->second : Entity();
}

Slot table_slot(std::string key, std::string_view doc) {
    return {std::move(key), {.doc = doc}, Loose{[](const Json& table, const Scope&) {
                expect(table.is_object(), table, "an object");
            }}};
}

} // namespace

void describe(Form& form, ModelEntry& entry) {
    form.add("scene", &entry.import.scene, {.doc = "One of the file's scenes; empty is its default one."});
    form.add("variant", &entry.import.variant, {.doc = "One of the file's sets of materials."});
    form.link("file", LinkKind::model, "A model's file, or builtin:NAME.",
              [&entry](const Json& file, const Scope& scope) { entry.model = &scope.model(file, entry.import); });
    form.add(table_slot("materials", "Changes to its materials, by their names."));
    form.add(table_slot("nodes", "Changes to its nodes, by their paths. Each is like an entity's record."));
}

void ModelEntry::apply(Subject& subject, const Layers& layers) const {
    const Scope& scope = layers.back().scope;
    subject.figure = subject.builder.add_child(
        subject.entity, with_own_materials(model != nullptr ? *model : scope.model(nullptr), layers));

    const std::map<std::string, Layers> changes = layers_by_name(layers, "nodes");
    const auto nodes = changes.empty() ? std::vector<std::pair<std::string, Entity>>() : node_paths(subject.figure);
    for (const auto& [path, change] : changes) {
        if (const Entity node = find_node(nodes, path)) {
            scope.stage().problems().attempt("node " + io::excerpt(path), [&] { subject.builder.patch(node, change); });
        } else {
            scope.warn(fmt::format("nodes: the model has no node {}", io::excerpt(path)));
        }
    }
}

std::vector<std::pair<std::string, Entity>> node_paths(const Entity& root) {
    std::vector<std::pair<std::string, Entity>> nodes{{"", root}};
    for (std::size_t done = 0; done < nodes.size(); ++done) {
        const std::string above = done == 0 ? "" : nodes[done].first + '/';
        std::map<std::string, int> seen;
        for (const Entity& child : nodes[done].second.children()) {
            const std::string name = child.name();
            const int count = ++seen[name];
            nodes.emplace_back(count > 1 || name.empty() ? fmt::format("{}{}#{}", above, name, count) : above + name,
                               child);
        }
    }
    nodes.erase(nodes.begin());
    return nodes;
}

} // namespace gloam::level
