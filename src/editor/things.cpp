#include "editor/things.h"

#include "core/synced_files.h"
#include "core/text.h"
#include "editor/edits.h"
#include "io/input.h"
#include "level/builtins.h"
#include "level/placement.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::editor {
namespace {

namespace fs = std::filesystem;
using level::LinkKind;

constexpr std::size_t most_files = 10'000;

constexpr auto extensions = std::to_array<std::pair<LinkKind, std::string_view>>({
    {LinkKind::model, ".gltf .glb .fbx .obj .dae .ply .stl "},
    {LinkKind::prefab, ".gloam "},
    {LinkKind::image, ".png .jpg .jpeg .webp .tga .dds "},
    {LinkKind::shader, ".material "},
    {LinkKind::extension, ".pass .gi "},
    {LinkKind::script, ".lua "},
    {LinkKind::sound, ".wav .ogg .oga .opus .flac "},
});

Json record_for(LinkKind kind, const std::string& reference) {
    if (kind == LinkKind::model) {
        return {{"model", {{"file", reference}}}};
    }
    if (kind == LinkKind::extension) {
        return {{"extension", {{"file", reference}}}};
    }
    if (kind == LinkKind::sound) {
        return {{"sound", {{"file", reference}}}};
    }
    return kind == LinkKind::prefab ? Json{{"prefab", reference}} : Json();
}

std::optional<Thing> thing_in(const fs::path& file, const fs::path& level) {
    const std::string extension = lower_case(display(file.extension())) + ' ';
    for (const auto& [kind, known] : extensions) {
        if (file.has_extension() && known.find(extension) != std::string_view::npos) {
            std::string reference = display(file.lexically_relative(level.parent_path()));
            std::ranges::replace(reference, '\\', '/');
            return Thing{kind, display(file.stem()), reference, reference, file, "", record_for(kind, reference)};
        }
    }
    return std::nullopt;
}

/// Each terrain gets heights of its own. What the level says already is kept, except that fog needs its mode.
void meet_needs(Workbench& bench, const Json& needs, Json& record) {
    for (const auto& [table, entries] : needs.items()) {
        const Json* mode = find_at(bench.document().header(), Place("/settings/fog.mode"));
        const bool has_fog = mode != nullptr && *mode != "off";
        for (const auto& [name, entry] : entries.items()) {
            if (table == "grids") {
                const std::string own = unused_name(bench, "grids", name);
                bench.level().set_in_header(Place() / table / own, entry);
                record["terrain"]["heights"] = own;
            } else if (const Place place = Place() / table / name;
                       name == "fog.mode" ||
                       (!bench.document().header().contains(place) && !(table == "settings" && has_fog))) {
                bench.level().set_in_header(place, entry);
            }
        }
    }
}

/// What is made around its middle, such as a barrel, would lie half buried. Roots and foundations stay below.
void lift_out_of_ground(Workbench& bench, Id id, double ground) {
    const Bounds box = bounds_of(bench, std::vector{id});
    if (const double sunk = ground - box.min.y; sunk > box.size().y / 4) {
        Transform placement = bench.entity(id).transform();
        placement.position.y = std::ceil((placement.position.y + sunk - 1e-6) * 1e3) / 1e3;
        set_placement(bench, id, "", placement);
    }
}

void add_entity(Workbench& bench, const Thing& thing, const Hit& spot) {
    Json record = thing.record;
    const Json children = record.value("children", Json::array());
    record.erase("children");
    meet_needs(bench, thing.header, record);
    if (record.contains("grass") || record.contains("scatter")) {
        const std::set<Id>& terrains = bench.catalog().terrains();
        if (terrains.empty()) {
            throw Error(fmt::format("{} need a terrain to grow on: add one first",
                                    record.contains("grass") ? "blades of grass" : "trees"));
        }
        record["parent"] = terrains.contains(spot.id) ? spot.id : *terrains.begin();
    } else if (!record.contains("terrain")) {
        Transform placement;
        level::read_placement(record, placement);
        // On a wall or a ceiling it stands out by its height, though a lamp hangs near.
        const double lift = placement.position.y;
        const glm::dvec3 position =
            spot.point + (spot.normal.y > 0.5 ? glm::dvec3(0, lift, 0) : spot.normal * std::min(lift, 0.5));
        level::write_placement(record, {.position = placement.position},
                               {.position = glm::round(position * 1e3) / 1e3});
    }
    const Id id = bench.level().add(std::move(record));
    for (Json child : children) {
        child["parent"] = id;
        bench.level().add(std::move(child));
    }
    if (!thing.file.empty() && spot.normal.y > 0.5) {
        lift_out_of_ground(bench, id, spot.point.y);
    }
    bench.select(Selection(id));
}

void give_material(Workbench& bench, const Thing& thing, const Hit& spot) {
    const Json* record = bench.document().find(spot.id);
    const std::optional drawn = spot.entity ? spot.entity.get<MeshInstance>() : std::nullopt;
    const bool is_own = spot.entity == bench.entity(spot.id);
    if (record == nullptr || (!record->contains("terrain") && !(drawn && (is_own || record->contains("model"))))) {
        throw Error("drop a material on a shape, a model or a terrain");
    }
    const Json entry = thing.kind == LinkKind::image
                           ? Json{{"base_color", {1, 1, 1}}, {"base_color_map", thing.reference}}
                           : Json{{"shader", thing.reference}};
    const Json* layers = find_at(*record, Place("/terrain/layers"));
    const bool has_layers = layers != nullptr && layers->is_array() && !layers->empty();
    const std::string name =
        thing.kind == LinkKind::material ? thing.reference : add_material(bench, thing.name, entry);
    if (!drawn) {
        bench.level().set(spot.id, Place(has_layers ? "/terrain/layers/-" : "/terrain/layers"),
                          has_layers ? Json{{"material", name}, {"is_painted_only", true}}
                                     : Json::array({{{"material", name}}}));
    } else if (is_own) {
        bench.level().set(spot.id, Place("/mesh/material"), name);
    } else {
        const auto nodes = bench.nodes(spot.id);
        const auto node = std::ranges::find(nodes, spot.entity, &std::pair<std::string, Entity>::second);
        if (node == nodes.end()) {
            throw Error("that part belongs to a prefab: open the prefab to change it");
        }
        bench.level().set(spot.id, place_of_node(node->first) / "mesh" / "material", name);
    }
}

} // namespace

Stamps scan_folder(const fs::path& folder) {
    Stamps files;
    std::error_code failure;
    std::size_t seen = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, failure);
         !failure && entry != fs::recursive_directory_iterator() && seen < most_files;
         entry.increment(failure), ++seen) {
        std::error_code ignored;
        if (display(entry->path().filename()).starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(ignored)) {
            files[entry->path()] = {entry->last_write_time(ignored), entry->file_size(ignored)};
        }
    }
    return files;
}

std::vector<Thing> list_things(Workbench& bench, const Stamps& files) {
    std::vector<Thing> things;
    for (const auto& [file, stamp] : files) {
        if (std::optional thing = thing_in(file, bench.level().path()); thing && file != bench.level().path()) {
            thing->version = fmt::format("{} {}", stamp.first.time_since_epoch().count(), stamp.second);
            things.push_back(std::move(*thing));
        }
    }
    // A prefab's script often has the same name, and is wanted less often.
    std::ranges::stable_partition(things, [](const Thing& thing) { return thing.kind != LinkKind::script; });
    const Json materials = bench.document().header().value("materials", Json::object());
    for (const auto& [name, entry] : materials.items()) {
        things.push_back({LinkKind::material, name, "A material of this level.", name, {}, entry.dump()});
    }
    things.insert(things.end(), ready_made_things().begin(), ready_made_things().end());
    for (const LinkKind kind : {LinkKind::model, LinkKind::material}) {
        for (const std::string_view name :
             kind == LinkKind::model ? level::builtin_model_names() : level::builtin_material_names()) {
            const std::string reference = std::string(level::builtin_prefix).append(name);
            if (name != level::placeholder_name) {
                things.push_back({kind, label_for(name), reference, reference, {}, "", record_for(kind, reference)});
            }
        }
    }
    for (const std::string_view name : sound_names()) {
        const std::string reference = std::string(level::builtin_prefix).append(name);
        things.push_back(
            {LinkKind::sound, label_for(name), reference, reference, {}, "", record_for(LinkKind::sound, reference)});
    }
    // Models bring many images, which would bury all else.
    std::ranges::stable_partition(things, [](const Thing& thing) { return thing.kind != LinkKind::image; });
    return things;
}

Thing import_file(Workbench& bench, const fs::path& file) {
    const fs::path source = fs::weakly_canonical(fs::absolute(file));
    const level::Assets& assets = bench.stage().assets();
    const std::optional thing = thing_in(source, bench.level().path());
    if (!thing) {
        throw Error(display(source.filename()) + ": is no model, prefab, image, shader, script or sound");
    }
    if (*source.lexically_relative(assets.folder()).begin() != "..") {
        return *thing;
    }
    const std::vector<fs::path> needed =
        thing->kind == LinkKind::model ? assets.engine().load_model(source).files : std::vector{source};
    fs::path common = source.parent_path();
    for (const fs::path& each : needed) {
        while (*fs::weakly_canonical(each).lexically_relative(common).begin() == "..") {
            common = common.parent_path();
        }
    }
    // Nothing in the project is written over.
    const fs::path home = assets.folder() / "assets";
    fs::path folder = needed.size() > 1 ? home / source.stem() : home;
    for (int number = 2; fs::exists(needed.size() > 1 ? folder : folder / source.filename()); ++number) {
        folder = home / path_from_utf8(fmt::format("{} {}", thing->name, number));
    }
    for (const fs::path& each : needed) {
        const fs::path copy = folder / fs::weakly_canonical(each).lexically_relative(common);
        if (std::error_code ignored; fs::exists(each, ignored)) {
            fs::create_directories(copy.parent_path(), ignored);
            write_synced_file(copy, io::read_input(each));
        }
    }
    return *thing_in(folder / source.lexically_relative(common), bench.level().path());
}

void place_thing(Workbench& bench, const Thing& thing, const Hit& spot) {
    if (thing.record.is_object()) {
        bench.step("Add " + thing.name, [&] { add_entity(bench, thing, spot); });
    } else if (thing.kind != LinkKind::script) {
        bench.step("Set material", [&] { give_material(bench, thing, spot); });
    } else if (spot.id != no_id) {
        bench.step("Attach script", [&] {
            bench.level().set(spot.id, Place("/script"), Json{{"file", thing.reference}});
            bench.select(Selection(spot.id));
        });
    } else {
        place_thing(bench,
                    {.name = thing.name, .record = {{"name", thing.name}, {"script", {{"file", thing.reference}}}}},
                    spot);
    }
}

std::string add_material(Workbench& bench, const std::string& wanted, const Json& entry) {
    const Json* same = find_at(bench.document().header(), Place("/materials") / wanted);
    std::string name = same != nullptr && *same == entry ? wanted : unused_name(bench, "materials", wanted);
    bench.level().set_in_header(Place("/materials") / name, entry);
    return name;
}

void set_hour(Workbench& bench, double hour) {
    bench.level().set_in_header(Place("/settings/day.hour"), std::round(hour * 100) / 100);
}

} // namespace gloam::editor
