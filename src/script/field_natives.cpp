// The fields of components, materials and settings, through the forms that a level's file is read with.

#include "io/input.h"
#include "level/kinds.h"
#include "script/playthrough.h"
#include "script/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace gloam::script {
namespace {

using detail::GameState;
using level::Form;

constexpr int cost_of_component = 1000;
constexpr int cost_of_settings = 2000;

/// At the first dot.
std::pair<std::string, std::string> split(std::string_view path) {
    const std::size_t dot = path.find('.');
    return {std::string(path.substr(0, dot)), std::string(dot == std::string_view::npos ? "" : path.substr(dot + 1))};
}

/// Only the parts that a path can lie in, as writing all of them takes long.
Json write(const Form& form, std::string_view path) {
    const std::string first = split(path).first;
    Form part;
    for (const level::Slot& slot : form.slots()) {
        if (slot.key.starts_with(first)) {
            part.add(slot);
        }
    }
    Json some = nested(part.write(), true);
    return some.contains(first) ? some : nested(form.write(), true);
}

Json pick(Json fields, std::string_view path) {
    for (auto [key, rest] = split(path); !key.empty() && !fields.is_null(); std::tie(key, rest) = split(rest)) {
        if (!fields.contains(key)) {
            std::vector<std::string_view> keys;
            for (auto item = fields.begin(); fields.is_object() && item != fields.end(); ++item) {
                keys.emplace_back(item.key());
            }
            throw Error(level::describe_unknown_key(key, keys));
        }
        Json inner = std::move(fields[key]);
        fields = std::move(inner);
    }
    return fields;
}

std::vector<Entity> meshes_of(const Call& call, const Entity& entity) {
    std::vector<Entity> all = entity.get<MeshInstance>() ? std::vector{entity} : branch_of(entity);
    call.spend(16 * std::ssize(all));
    std::erase_if(all, [](const Entity& it) { return !it.get<MeshInstance>(); });
    return all;
}

Material named_material(const GameState& game, const std::string& name) {
    if (!has_material(game.stage->scope(), name)) {
        throw Error("the level has no material " + io::excerpt(name));
    }
    return game.stage->scope().material(name);
}

Json read_material(const Material& material, std::string_view path) {
    level::MaterialEntry entry{material.data(), material.parameters()};
    return pick(write(Form(entry), path), path);
}

MaterialData changed_material(const Records& records, const Material& material, const Json& changes) {
    level::MaterialEntry entry{material.data(), material.parameters()};
    records.fill(Form(entry), changes);
    return entry.finished();
}

Json read_component(const Call& call, const Entity& entity, std::string_view path) {
    const auto [key, rest] = split(path);
    GameState& game = call.game();
    if (key == "material") {
        const std::vector<Entity> meshes = meshes_of(call, entity);
        return meshes.empty() ? Json() : read_material(meshes[0].get<MeshInstance>()->material, rest);
    }
    if (key == "player") {
        PlayerSettings settings = game.player ? game.player->settings() : PlayerSettings();
        return entity == game.character ? pick(write(Form(settings), rest), rest) : Json();
    }
    if (key == "sound") {
        game.take_sounds();
        const level::SoundRole* own = game.playthrough->soundtrack.component(entity);
        level::SoundRole role = own != nullptr ? *own : level::SoundRole();
        return own != nullptr ? pick(write(Form(role), rest), rest) : Json();
    }
    if (key == "model" || key == "animation" || key == "script") {
        throw Error(fmt::format("an entity's {} cannot be read", key));
    }
    const level::Kind* kind = level::find_kind(key);
    if (kind == nullptr) {
        std::vector<std::string_view> keys{"position", "rotation", "scale", "name", "parent", "velocity", "material"};
        std::ranges::transform(level::kinds(), std::back_inserter(keys), &level::Kind::key);
        throw Error("entity: " + level::describe_unknown_key(key, keys));
    }
    Json fields = kind->get(entity);
    if (key == "mesh" && fields.is_object()) {
        // The scene keeps only the triangles.
        fields.erase("shape");
        fields.erase("size");
    }
    return io::at_place(key, [&] { return pick(nested(fields, true), rest); });
}

/// Takes an entity, a material's name or nil for the settings, and a path.
Json read_fields(const Call& call) {
    GameState& game = call.game();
    const std::string_view path = call.text(2);
    call.spend(call.has(1) ? cost_of_component : cost_of_settings);
    if (call.type(1) == LUA_TSTRING) {
        return read_material(named_material(game, std::string(call.text(1))), path);
    }
    if (call.has(1)) {
        return call.any_entity(1) ? read_component(call, call.entity(1), path) : Json();
    }
    game.draft = game.scene.settings();
    return io::at_place("settings", [&] { return pick(write(game.draft_form, path), path); });
}

/// A name is shared. A change goes to a copy that is the entity's own.
void set_material(const Call& call, const Records& records, const Entity& entity, const Json& value) {
    GameState& game = call.game();
    if (game.own_materials.size() % 256 == 255) {
        call.spend(std::ssize(game.own_materials));
        std::erase_if(game.own_materials, [](const auto& pair) { return !pair.first; });
    }
    for (Entity& drawn : meshes_of(call, entity)) {
        call.spend(cost_of_component);
        MeshInstance instance = *drawn.get<MeshInstance>();
        const auto own = game.own_materials.find(drawn);
        if (value.is_string()) {
            instance.material = named_material(game, value.get<std::string>());
        } else if (own != game.own_materials.end() && own->second == instance.material) {
            instance.material.set(changed_material(records, instance.material, value));
            continue;
        } else {
            instance.material = Material(changed_material(records, instance.material, value));
            game.own_materials.insert_or_assign(drawn, instance.material);
        }
        drawn.set(instance);
    }
}

void set_player(GameState& game, const Records& records, const Json& changes) {
    PlayerSettings settings = game.player->settings();
    records.fill(Form(settings), changes);
    game.player->set_settings(settings);
    game.place_held();
}

void set_sound(GameState& game, const Records& records, const Entity& entity, const Json& value) {
    game.take_sounds();
    Soundtrack& soundtrack = game.playthrough->soundtrack;
    if (value.is_null() || value == false) {
        soundtrack.remove_component(entity);
        return;
    }
    const level::SoundRole* own = soundtrack.component(entity);
    level::SoundRole role = own != nullptr ? *own : level::SoundRole{entity};
    records.at_call([&] { records.fill(Form(role), value); });
    soundtrack.set_component(role);
}

void set_components(const Call& call, const Records& records, Entity entity, const Json& changes) {
    GameState& game = call.game();
    Json record = nested(changes, false);
    const auto take = [&record](const char* key, const auto& use) {
        if (record.contains(key)) {
            io::at_place(key, [&] { use(record[key]); });
            record.erase(key);
        }
    };
    for (const char* key : {"model", "prefab", "overrides"}) {
        take(key, [](const Json&) { throw Error("only scene.spawn takes this"); });
    }
    if (const std::optional parent = records.take_entity(record, "parent")) {
        entity.set_parent(*parent);
    }
    take("material", [&](const Json& value) { set_material(call, records, entity, value); });
    take("sound", [&](const Json& value) { set_sound(game, records, entity, value); });
    if (record.contains("position") || record.contains("rotation") || record.contains("scale")) {
        game.playthrough->glides.note(entity);
    }
    if (entity == game.character) {
        take("player", [&](const Json& value) { set_player(game, records, value); });
    }
    record = records.entity_record(record);
    if (const Json* mesh = level::member(record, "mesh");
        mesh != nullptr && mesh->contains("shape") != mesh->contains("size") && entity.get<MeshInstance>()) {
        throw Error("mesh: shape and size must be set together");
    }
    const Json animation = record.contains("animation") ? Json{{"animation", record["animation"]}} : Json::object();
    record.erase("animation");
    records.at_call([&] {
        game.stage->patch(entity, record, records.scope());
        if (!animation.empty()) {
            game.stage->patch(game.figure_of(entity), animation, records.scope());
        }
    });
    if (record.contains("script") && record["script"].is_null()) {
        game.behaviours->remove(entity);
    }
}

void set_settings(GameState& game, const Records& records, const Json& changes) {
    const Settings& entry = game.draft = game.scene.settings();
    const PhysicsSettings before = entry.physics;
    io::at_place("settings", [&] { records.fill(game.draft_form, changes); });
    if (entry.physics.paused != before.paused || entry.physics.steps_per_second != before.steps_per_second) {
        throw Error("settings: scripts run in the steps of physics, so they cannot pause those or change their rate");
    }
    game.scene.settings() = entry;
}

void write_fields(Call& call, const Records& records, const Json& changes) {
    call.spend(call.has(1) ? cost_of_component : cost_of_settings);
    if (call.type(1) == LUA_TSTRING) {
        Material material = named_material(call.game(), std::string(call.text(1)));
        material.set(changed_material(records, material, changes));
    } else if (call.has(1)) {
        set_components(call, records, call.entity(1), changes);
    } else {
        set_settings(call.game(), records, changes);
    }
}

/// Gives a value, or nil and true for a group of fields.
void field(Call& call) {
    // Each `scene.settings` comes this way, and writing them all takes long.
    const Json value = !call.has(1) && call.text(2).empty() ? Json::object() : read_fields(call);
    push_json(call.lua, value.is_object() ? Json() : value);
    call.give(value.is_object());
}

void set_field(Call& call) {
    Records records(call);
    const std::string path(call.text(2));
    Json changes;
    if (path.empty()) {
        changes = records.read_object(3);
    } else {
        changes[path] = records.read(3);
    }
    write_fields(call, records, changes);
}

void set(Call& call) {
    Records records(call);
    std::ignore = call.entity(1);
    write_fields(call, records, records.read_object(2));
}

constexpr auto field_table = std::to_array<Native>({
    {"field", field},
    {"copy_fields", [](Call& call) { push_json(call.lua, read_fields(call)); }},
    {"set_field", set_field},
    {"entity.set", set},
});

} // namespace

std::span<const Native> field_natives() {
    return field_table;
}

} // namespace gloam::script
