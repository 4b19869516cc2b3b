#include "editor/edits.h"

#include "core/files.h"
#include "core/text.h"
#include "io/input.h"
#include "level/placement.h"
#include "level/storage.h"

#include <gloam/terrain.h>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace gloam::editor {
namespace {

namespace fs = std::filesystem;

/// Of a large selection, so many stand for the rest.
constexpr std::size_t sample_size = 1000;

/// Rounding must not make a part that has not changed look as if it had.
void write_changes(Json& record, const Transform& before, Transform after) {
    after.position = glm::distance(after.position, before.position) < 1e-6 ? before.position : after.position;
    const float turn =
        std::min(glm::length(after.rotation - before.rotation), glm::length(after.rotation + before.rotation));
    after.rotation = turn < 1e-6F ? before.rotation : after.rotation;
    after.scale =
        glm::distance(after.scale, before.scale) <= 1e-6F * glm::length(before.scale) ? before.scale : after.scale;
    level::write_placement(record, before, after);
}

/// Its record, as it must be to stay where it is below another parent.
Json below(Workbench& bench, Id id, Id parent) {
    Json record = *bench.document().find(id);
    const Entity entity = bench.entity(id);
    const glm::dmat4 above = parent == no_id ? glm::dmat4(1) : bench.entity(parent).world_matrix();
    if (!std::isnormal(glm::determinant(above))) {
        throw Error("nothing can keep its place below an entity whose scale is 0");
    }
    if (parent != bench.document().parent(id)) {
        write_changes(record, entity.transform(), transform_of(glm::inverse(above) * entity.world_matrix()));
    }
    record.erase("parent");
    if (parent != no_id) {
        record["parent"] = parent;
    }
    return record;
}

Id gather(Workbench& bench, const std::string& name) {
    const std::vector<Id> roots = bench.roots();
    const Id parent = bench.document().parent(roots.front());
    Json record{{"name", name}};
    level::write_placement(record, {}, {.position = pivot_of(bench)});
    const Id made = bench.level().add(std::move(record));
    bench.level().put(made, below(bench, made, parent));
    for (const Id id : roots) {
        bench.level().put(id, below(bench, id, made));
    }
    return made;
}

} // namespace

Transform transform_of(const glm::dmat4& matrix) {
    glm::dmat3 axes(matrix);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (!std::isnormal(glm::determinant(axes))) {
        return {.position = matrix[3], .scale = scale};
    }
    scale.x *= glm::determinant(axes) < 0 ? -1 : 1;
    axes[0] /= scale.x;
    axes[2] = glm::normalize(glm::cross(axes[0], axes[1]));
    axes[1] = glm::cross(axes[2], axes[0]);
    return {matrix[3], glm::quat(glm::quat_cast(axes)), scale};
}

void set_placement(Workbench& bench, Id id, const std::string& node, const Transform& placement) {
    const Json* old = find_at(*bench.document().find(id), place_of_node(node));
    Json record = old != nullptr && old->is_object() ? *old : Json::object();
    write_changes(record, bench.entity(id, node).transform(), placement);
    if (node.empty()) {
        bench.level().put(id, std::move(record));
    } else if (!record.empty()) {
        bench.level().set(id, place_of_node(node), record);
    }
}

glm::dvec3 pivot_of(Workbench& bench) {
    const std::vector<Id> some = bench.selection().sample(sample_size);
    glm::dvec3 mean(0);
    for (const Id id : some) {
        if (const Entity entity = bench.entity(id, bench.selection().node())) {
            mean += glm::dvec3(entity.world_matrix()[3]) / static_cast<double>(some.size());
        }
    }
    return mean;
}

Bounds bounds_of(Workbench& bench, std::vector<Id> ids) {
    const Catalog& catalog = bench.catalog();
    Bounds drawn;
    Bounds origins;
    for (std::size_t done = 0; done < ids.size(); ++done) {
        const Catalog::Entry& entry = *catalog.find(ids[done]);
        (entry.box.min == entry.box.max ? origins : drawn).include(entry.box);
        if (const Entity entity = catalog.terrains().contains(entry.id) ? bench.entity(entry.id) : Entity()) {
            drawn.include(
                entity.get<Terrain>().value_or(Terrain{}).height_field.bounds().transformed(entity.world_matrix()));
        }
        const std::set<Id>& children = bench.document().children(entry.id);
        ids.insert(ids.end(), children.begin(), children.end());
    }
    return drawn.empty() ? origins : drawn;
}

Bounds bounds_of(Workbench& bench) {
    const Selection& selection = bench.selection();
    const Entity node = selection.node().empty() ? Entity() : bench.entity(selection.active(), selection.node());
    if (!node) {
        return bounds_of(bench, {selection.ids().begin(), selection.ids().end()});
    }
    Bounds box;
    for (const Entity& part : branch_of(node)) {
        box.include(mesh_bounds(part));
    }
    return box.empty() ? Bounds{pivot_of(bench), pivot_of(bench)} : box;
}

std::string unused_name(const Workbench& bench, const char* table, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; bench.document().header().contains(Place() / table / name); ++number) {
        name = fmt::format("{} {}", wanted, number);
    }
    return name;
}

void select_all(Workbench& bench) {
    std::vector<Id> ids;
    for (const auto& pair : bench.document().records()) {
        ids.push_back(pair.first);
    }
    bench.select(Selection(std::move(ids)));
}

void duplicate(Workbench& bench) {
    bench.step("Duplicate", [&] {
        std::map<Id, std::vector<Id>> by_parent;
        for (const Id id : bench.roots()) {
            by_parent[bench.document().parent(id)].push_back(id);
        }
        std::vector<Id> copies;
        for (const auto& [parent, ids] : by_parent) {
            std::ranges::copy(bench.level().duplicate(ids, parent), std::back_inserter(copies));
        }
        bench.select(Selection(std::move(copies)));
    });
}

void remove(Workbench& bench) {
    const Selection selection = bench.selection();
    bench.step(selection.node().empty() ? "Delete" : "Reset node", [&] {
        if (selection.node().empty()) {
            bench.select({});
            bench.level().remove(selection.ids());
        } else {
            bench.level().set(selection.active(), place_of_node(selection.node()), std::nullopt);
        }
    });
}

std::string copy(Workbench& bench) {
    const std::vector<Id> roots = bench.roots();
    level::Document copied = bench.level().copy(roots);
    for (const Id id : roots) {
        copied.exchange(id, below(bench, id, no_id));
    }
    return bench.level().clip(std::move(copied));
}

void paste(Workbench& bench, std::string_view text) {
    const level::Document copied =
        io::at_place("the clipboard holds no entities", [&] { return level::Document(text); });
    bench.step("Paste", [&] { bench.select(Selection(bench.level().paste_clipping(copied))); });
}

void reparent(Workbench& bench, std::span<const Id> ids, Id parent) {
    bench.step(parent == no_id ? "Clear parent" : "Set parent", [&] {
        for (const Id id : ids) {
            if (id != parent) {
                bench.level().put(id, below(bench, id, parent));
            }
        }
    });
}

void group(Workbench& bench) {
    bench.step("Group", [&] { bench.select(Selection(gather(bench, "Group"))); });
}

void rename(Workbench& bench, Id id, const std::string& name) {
    const std::string_view kept = trimmed(name);
    bench.step("Rename",
               [&] { bench.level().set(id, Place("/name"), kept.empty() ? std::nullopt : std::optional<Json>(kept)); });
}

void reset_placement(Workbench& bench, const std::string& key) {
    bench.step("Reset " + key, [&] {
        for (const Id id : bench.selection().ids()) {
            bench.level().set(id, place_of_node(bench.selection().node()) / key, std::nullopt);
        }
    });
}

void drop_to_ground(Workbench& bench) {
    bench.step("Drop to the ground", [&] {
        for (const Id id : bench.roots()) {
            const std::vector<Id> branch = bench.document().branch(id);
            const Bounds box = bounds_of(bench, std::vector{id});
            const std::optional hit = bench.catalog().cast(
                {box.center(), {0, -1, 0}}, [&](Id other) { return std::ranges::find(branch, other) == branch.end(); });
            const Entity entity = bench.entity(id);
            const glm::dmat4 above = entity.parent() ? entity.parent().world_matrix() : glm::dmat4(1);
            Transform placement = entity.transform();
            placement.position +=
                glm::dvec3(glm::inverse(above) * glm::dvec4(0, (hit ? hit->point.y : 0) - box.min.y, 0, 0));
            set_placement(bench, id, "", placement);
        }
    });
}

fs::path new_file(Workbench& bench, const std::string& name, std::string_view extension) {
    const std::string stem(trimmed(name));
    if (stem.empty() || stem.starts_with('.') || stem.find_first_of("/\\:*?\"<>|") != std::string::npos) {
        throw Error(R"(a file's name cannot be empty, start with a dot, or hold any of / \ : * ? " < > |)");
    }
    fs::path file = bench.level().path().parent_path() /
                    path_from_utf8(stem.ends_with(extension) ? stem : stem + std::string(extension));
    if (std::error_code ignored; fs::exists(file, ignored) || file == bench.level().path()) {
        throw Error(display(file.filename()) + " exists already");
    }
    return file;
}

fs::path save_as_prefab(Workbench& bench, const std::string& name) {
    fs::path file = new_file(bench, name, ".gloam");
    bench.step("Save as prefab", [&] {
        const Id root = bench.roots().size() == 1 ? bench.roots().front() : gather(bench, display(file.stem()));
        level::Source prefab{file, bench.level().copy(std::span(&root, 1)), bench.stage().scope().source().grids};
        Json own = *prefab.document.find(root);
        Json instance{{"prefab", level::Assets::reference(bench.level().path(), file)}};
        for (const char* key : {"parent", "position", "rotation", "name"}) {
            if (const Json* value = level::member(*bench.document().find(root), key)) {
                instance[key] = *value;
            }
        }
        own.erase("position");
        own.erase("rotation");
        prefab.document.exchange(root, std::move(own));
        level::save_level(file, level::store_grids(prefab));

        const std::set<Id>& children = bench.document().children(root);
        bench.level().remove(std::vector(children.begin(), children.end()));
        bench.level().put(root, std::move(instance));
        bench.select(Selection(root));
    });
    return file;
}

} // namespace gloam::editor
