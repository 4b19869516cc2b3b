#include "editor/things.h"
#include "level/kinds.h"

#include <algorithm>
#include <array>

namespace gloam::editor {
namespace {

/// Records, with a `header` for what they need there. One with no `doc` has its component's.
constexpr std::string_view recipes = R"([
  {"name": "Box", "position": [0, 0.5, 0], "mesh": {"shape": "box"}, "collider": {"fits": true}, "doc": "A solid block."},
  {"name": "Sphere", "position": [0, 0.5, 0], "mesh": {"shape": "sphere"},
   "collider": {"shape": "sphere", "fits": true}, "doc": "A solid ball."},
  {"name": "Cylinder", "position": [0, 0.5, 0], "mesh": {"shape": "cylinder"}, "collider": {"shape": "convex"},
   "doc": "A solid column."},
  {"name": "Plane", "mesh": {"shape": "plane", "size": [10, 1, 10], "material": "builtin:grid"},
   "collider": {"shape": "mesh"}, "doc": "Level ground."},
  {"name": "Crate", "position": [0, 0.4, 0], "mesh": {"size": [0.8, 0.8, 0.8], "material": "builtin:planks"},
   "collider": {"fits": true}, "body": {"mass": 20}, "doc": "A box that falls, and can be pushed."},
  {"name": "Lamp", "position": [0, 2, 0], "point_light": {"color": [1, 0.8, 0.58], "candela": 600, "radius": 0.05}},
  {"name": "Spot light", "position": [0, 2.5, 0],
   "spot_light": {"candela": 3000, "inner_angle": 25, "outer_angle": 35, "radius": 0.05}},
  {"name": "Sun", "position": [0, 4, 0], "rotation": [40, 30, 0], "sun": {}},
  {"name": "Reflection probe", "position": [0, 1.5, 0], "reflection_probe": {"size": [6, 3.2, 6]}},
  {"name": "Fog", "position": [0, 1.5, 0], "fog_volume": {"size": [6, 3, 6]}, "doc": "Fog within a box or a sphere.",
   "header": {"settings": {"fog.mode": "volumetric", "fog.extinction": 0}}},
  {"name": "Terrain", "position": [-64, 0, -64], "collider": {"shape": "height_field"},
   "terrain": {"heights": "terrain", "layers": [
     {"material": "builtin:grass"}, {"material": "builtin:rock", "rule.min_slope": 35},
     {"material": "builtin:sand", "is_painted_only": true}, {"material": "builtin:paving", "is_painted_only": true}]},
   "doc": "Ground that can be sculpted and painted.",
   "header": {"grids": {"terrain": {"kind": "flat", "columns": 257, "rows": 257, "spacing": 0.5}}}},
  {"name": "Grass", "grass": {}},
  {"name": "Trees", "scatter": {"density": 0.03, "spacing": 3, "models": [{"kind": "tree"}]}},
  {"name": "Sea", "water": {}, "doc": "Water as far as the horizon."},
  {"name": "Pool", "position": [0, 0.3, 0], "water": {"width": 6, "length": 6, "depth": 2, "wave_height": 0.02},
   "doc": "Calm water within a rectangle."},
  {"name": "Emitter", "position": [0, 0.2, 0],
   "emitter": {"rate": 200, "life": 1.2, "launch.speed": 5, "launch.spread": 12}},
  {"name": "Flag", "position": [0, 2.5, 0], "mesh": {"shape": "sheet", "size": [1.5, 1, 1], "material": "cloth"},
   "cloth": {}, "doc": "Cloth that is pinned along one side.",
   "children": [{"name": "Pin", "position": [-0.75, 0, 0], "cloth_pin": {"size": [0.04, 1.1, 0.1]}},
                {"name": "Pole", "position": [-0.78, -0.95, 0],
                 "mesh": {"shape": "cylinder", "size": [0.05, 3.1, 0.05], "material": "builtin:iron"}}],
   "header": {"materials": {"cloth": {"base_color": [0.6, 0.07, 0.05], "roughness": 0.9, "two_sided": true}}}},
  {"name": "Player", "model": "builtin:figure", "character": {}, "player": {},
   "animation": {"follows_character": true}, "doc": "The character that the user steers."},
  {"name": "Character", "model": "builtin:figure", "character": {}, "animation": {"follows_character": true},
   "doc": "A figure that walks where a script tells it to."},
  {"name": "Agent", "model": "builtin:figure", "character": {}, "agent": {}, "animation": {"follows_character": true},
   "doc": "A figure that finds its own way, sees and hears."},
  {"name": "Camera", "position": [0, 1.6, 0], "camera": {}},
  {"name": "Trigger", "position": [0, 1, 0], "collider": {"size": [2, 2, 2], "is_trigger": true},
   "doc": "A box that tells its script what enters and leaves it."},
  {"name": "Empty", "doc": "A place, to hold components or other entities."}
])";

/// These only add to an entity that is something already.
constexpr auto additions =
    std::to_array<std::string_view>({"joint", "script", "model", "animation", "cloth_pin", "extension"});

std::vector<Thing> make_things() {
    std::vector<Thing> things;
    for (Json& record : level::parse_json(recipes)) {
        Thing thing{.name = record.at("name").get<std::string>(),
                    .doc = record.value("doc", ""),
                    .header = record.value("header", Json::object())};
        record.erase("doc");
        record.erase("header");
        for (const auto& pair : record.items()) {
            const level::Kind* kind = level::find_kind(pair.key());
            thing.doc = thing.doc.empty() && kind != nullptr ? std::string(kind->doc) : thing.doc;
        }
        thing.record = std::move(record);
        things.push_back(std::move(thing));
    }
    for (const level::Kind& kind : level::kinds()) {
        const auto has_it = [&](const Thing& thing) { return thing.record.contains(kind.key); };
        if (std::ranges::none_of(things, has_it) && std::ranges::count(additions, kind.key) == 0) {
            things.push_back(
                {.name = label_for(kind.key), .doc = std::string(kind.doc), .record = {{kind.key, Json::object()}}});
        }
    }
    return things;
}

} // namespace

const std::vector<Thing>& ready_made_things() {
    static const std::vector<Thing> all = make_things();
    return all;
}

const Thing& thing_of_kind(const std::string& key) {
    const std::vector<Thing>& all = ready_made_things();
    const auto found = std::ranges::find_if(all, [&](const Thing& thing) { return thing.record.contains(key); });
    if (found == all.end()) {
        throw Error("levels have no " + key);
    }
    return *found;
}

std::string grid_key_of(const std::string& kind) {
    std::string key;
    level::find_kind(kind)->inspect({}, [&](const level::Form& form) {
        for (const level::Slot& slot : form.slots()) {
            const auto* link = std::get_if<level::Link>(&slot.target);
            key = key.empty() && link != nullptr && link->kind == level::LinkKind::grid ? slot.key : key;
        }
    });
    return key;
}

} // namespace gloam::editor
