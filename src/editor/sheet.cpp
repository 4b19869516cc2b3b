#include "editor/sheet.h"

#include "editor/rows.h"
#include "level/grids.h"
#include "level/kinds.h"
#include "level/placement.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace gloam::editor {
namespace {

constexpr std::size_t most_model_materials = 6;

/// Reading a form again must not add to the problems that the stage has found.
class Unheard {
public:
    explicit Unheard(level::Problems& problems) : problems_(&problems), subject_(problems.subject()) {
        problems.resume(nobody);
    }
    ~Unheard() {
        problems_->turn_to(nobody);
        problems_->resume(subject_);
    }
    Unheard(const Unheard&) = delete;
    Unheard& operator=(const Unheard&) = delete;

private:
    static constexpr Id nobody = -1;

    level::Problems* problems_;
    Id subject_;
};

/// False if it throws `Error`. The stage has reported that, and the rest of the form must still show.
bool succeeds(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// Key by key, so that a fault costs only its own row.
Row section_of(const level::Form& form, const level::Scope& scope, const Origin& origin, const std::string& key) {
    for (const level::Slot& slot : form.slots()) {
        if (const Json* value = origin.own != nullptr ? level::member(*origin.own, slot.key) : nullptr) {
            succeeds([&] { slot.read(*value, scope); });
        }
    }
    Row section = origin.row(key, Row::Type::group);
    section.rows = rows_of(form, origin);
    return section;
}

Origin header_origin(Workbench& bench, const Place& place) {
    return {place, true, find_at(bench.document().header(), place)};
}

Row placement_section(const Entity& entity, const Origin& origin) {
    const Transform transform = entity.transform();
    Row section{.key = "transform"};
    const auto add = [&](const std::string& key, const glm::dvec3& value, const char* unit, const char* doc) {
        Row& row = section.rows.emplace_back(origin.below(key).row(key, Row::Type::vector));
        const glm::dvec3 near = (glm::round(value * 1e4) / 1e4) + 0.0;
        if (!row.value.is_array() || row.value.size() != 3 || !std::ranges::all_of(row.value, &Json::is_number)) {
            row.value = {near.x, near.y, near.z};
        }
        row.unit = unit;
        row.doc = doc;
    };
    add("position", transform.position, "m", "Within its parent.");
    add("rotation", level::degrees_of(transform.rotation), "degrees", "About Z, then X, then Y.");
    add("scale", transform.scale, "", "Along its own axes.");
    return section;
}

void add_script_rows(Workbench& bench, const level::Layers& layers, const Origin& origin, Row& section) {
    for (const level::Layer& layer : layers | std::views::reverse) {
        const Json* reference = find_at(*layer.json, Place("/file"));
        if (reference == nullptr) {
            continue;
        }
        const std::optional file = layer.scope.file(*reference);
        for (Row& row : file ? script_rows(bench, *file) : std::vector<Row>()) {
            const Row given = origin.below("properties").below(row.key).row(row.key, row.type);
            const bool fits = given.value.type_name() == std::string_view(row.value.type_name()) &&
                              given.value.size() == row.value.size();
            row.place = given.place;
            row.is_set = given.is_set;
            row.value = fits || row.type == Row::Type::link ? given.value : row.value;
            section.rows.push_back(std::move(row));
        }
        return;
    }
}

Row component_section(Workbench& bench, const level::Kind& kind, const level::Layers& layers, const Origin& origin) {
    Row section = origin.row(std::string(kind.key), Row::Type::group);
    section.doc = kind.doc;
    const auto take = [&](const level::Form& form) { section.rows = rows_of(form, origin); };
    if (!succeeds([&] { kind.inspect(layers, take); })) {
        kind.inspect({}, [&](const level::Form& form) {
            section.rows = section_of(form, bench.stage().scope(), origin, "").rows;
        });
    }
    // What it is matters most.
    std::ranges::stable_partition(section.rows, [](const Row& row) { return row.key == "file"; });
    if (kind.key == "script") {
        try {
            add_script_rows(bench, layers, origin, section);
        } catch (const Error& error) {
            section.problem = error.what();
        }
    }
    return section;
}

/// The model's own, by name, as they are now.
void add_model_materials(Workbench& bench, const std::vector<Entity>& parts, const Origin& record, Sheet& sheet) {
    std::map<std::string, Material> materials;
    for (const Entity& part : parts) {
        if (const std::optional drawn = part.get<MeshInstance>(); drawn && !drawn->material.data().name.empty()) {
            materials.emplace(drawn->material.data().name, drawn->material);
        }
    }
    for (const auto& [name, material] : materials) {
        if (materials.size() <= most_model_materials &&
            !bench.document().header().contains(Place("/materials") / name)) {
            level::MaterialEntry entry{material.data(), material.parameters()};
            sheet.push_back(section_of(level::Form(entry), bench.stage().scope(),
                                       record.below("model").below("materials").below(name), "material: " + name));
        }
    }
}

/// The root of its prefab, if that has just one.
std::optional<level::Layer> prefab_layer(Workbench& bench, const Json& record) {
    std::optional<level::Layer> layer;
    succeeds([&] {
        if (const std::optional file = bench.stage().scope().file(record.value("prefab", Json()))) {
            const level::Scope scope(bench.stage(), bench.stage().assets().prefab(*file));
            if (const std::set<Id>& roots = scope.source().document.children(no_id); roots.size() == 1) {
                layer = {scope.source().document.find(*roots.begin()), scope};
            }
        }
    });
    return layer;
}

} // namespace

Sheet entity_sheet(Workbench& bench) {
    const Selection& selection = bench.selection();
    const Entity entity = bench.entity(selection.active(), selection.node());
    if (!entity) {
        return {};
    }
    const Unheard unheard(bench.stage().problems());
    const Json& record = *bench.document().find(selection.active());
    const bool is_node = !selection.node().empty();
    Json live = Json::object();
    for (const level::Kind& kind : is_node ? level::kinds() : std::span<const level::Kind>()) {
        live[kind.key] = kind.key == "mesh" ? Json() : kind.get(entity);
    }
    const std::optional base = is_node ? level::Layer{&live, bench.stage().scope()} : prefab_layer(bench, record);
    const Origin origin{place_of_node(selection.node()), false, find_at(record, place_of_node(selection.node())),
                        base ? base->json : nullptr};
    level::Layers layers;
    if (base) {
        layers.push_back(*base);
    }
    if (origin.own != nullptr) {
        layers.push_back({origin.own, bench.stage().scope()});
    }

    Sheet sheet{placement_section(entity, origin)};
    if (!is_node && record.contains("prefab")) {
        sheet[0].rows.push_back(origin.below("prefab").row("prefab", Row::Type::link));
        sheet[0].rows.back().link = level::LinkKind::prefab;
        sheet[0].rows.back().doc = "The level that it is a copy of.";
    }
    for (const level::Kind& kind : level::kinds()) {
        if (const level::Layers own = level::layers_of(layers, kind.key); !own.empty()) {
            sheet.push_back(component_section(bench, kind, own, origin.below(std::string(kind.key))));
        }
    }
    // A script's properties are what a level most often changes.
    std::stable_partition(sheet.begin() + 1, sheet.end(), [](const Row& section) { return section.key == "script"; });
    if (const Json* name = find_at(record, origin.place / "mesh" / "material"); name != nullptr && name->is_string()) {
        std::ranges::move(entry_sheet(bench, "materials", name->get<std::string>()), std::back_inserter(sheet));
    }
    if (record.contains("model")) {
        add_model_materials(bench, is_node ? branch_of(entity) : bench.catalog().parts(selection.active()),
                            {.own = &record}, sheet);
    }
    return sheet;
}

Sheet settings_sheet(Workbench& bench) {
    const Unheard unheard(bench.stage().problems());
    Settings entry;
    return section_of(level::Form(entry), bench.stage().scope(), header_origin(bench, Place("/settings")), "").rows;
}

Sheet entry_sheet(Workbench& bench, const std::string& table, const std::string& name) {
    const Origin origin = header_origin(bench, Place() / table / name);
    if (origin.own == nullptr) {
        return {};
    }
    const Unheard unheard(bench.stage().problems());
    level::MaterialEntry material;
    level::GridEntry grid;
    return {table == "grids" ? section_of(level::Form(grid), bench.stage().scope(), origin, "grid: " + name)
                             : section_of(level::Form(material), bench.stage().scope(), origin, "material: " + name)};
}

void set_row(Workbench& bench, const Row& row, const std::optional<Json>& value) {
    if (row.place.empty()) {
        std::ranges::for_each(row.rows, [&](const Row& each) { set_row(bench, each, std::nullopt); });
        return;
    }
    const std::optional held =
        value && row.is_wrapped && !value->is_null() ? std::optional<Json>(Json{{"entity", *value}}) : value;
    if (row.is_in_header) {
        bench.level().set_in_header(row.place, held);
        return;
    }
    Place component = row.place;
    while (!component.parent_pointer().empty()) {
        component.pop_back();
    }
    for (const Id id : bench.selection().ids()) {
        const Json& record = *bench.document().find(id);
        const bool is_active = id == bench.selection().active();
        // The others keep their places, and may lack the list that the row lies in.
        const bool is_alike = component != row.place && find_at(record, row.place.parent_pointer()) != nullptr;
        if (is_active && row.inherited_list) {
            bench.level().set(id, row.inherited_list->first, row.inherited_list->second);
        }
        if (is_active || is_alike) {
            bench.level().set(id, row.place, held);
        }
    }
}

void add_component(Workbench& bench, const std::string& key) {
    bench.step("Add " + key, [&] {
        const Place place = place_of_node(bench.selection().node()) / key;
        for (const Id id : bench.selection().ids()) {
            const Json& record = *bench.document().find(id);
            if (const Json* old = find_at(record, place); old == nullptr || old->is_null()) {
                const bool is_drawn = record.contains("mesh") || record.contains("model");
                const Json collider =
                    record.contains("terrain") ? Json{{"shape", "height_field"}} : Json{{"fits", is_drawn}};
                bench.level().set(id, place, key == "collider" ? collider : Json::object());
            }
        }
    });
}

void remove_component(Workbench& bench, const Row& section) {
    bench.step("Remove " + section.key, [&] {
        for (const Id id : bench.selection().ids()) {
            const bool may_inherit = !bench.selection().node().empty() || bench.document().find(id)->contains("prefab");
            bench.level().set(id, section.place, may_inherit ? std::optional(Json()) : std::nullopt);
        }
    });
}

} // namespace gloam::editor
