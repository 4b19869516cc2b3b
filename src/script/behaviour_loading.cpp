// Loading, starting and reloading scripts.

#include "io/input.h"
#include "level/form.h"
#include "script/behaviours.h"
#include "script/game_state.h"
#include "script/properties.h"

#include <algorithm>
#include <iterator>

namespace gloam::script {

Behaviours::Script& Behaviours::script_for(const std::filesystem::path& path) {
    if (const auto found = scripts_.find(path); found != scripts_.end()) {
        return found->second;
    }
    Script& script =
        scripts_.emplace(path, Script{sandbox_.files().name_of(path), &sandbox_.budget().open_account()}).first->second;
    load(script);
    return script;
}

bool Behaviours::load(Script& script) {
    Outcome outcome = sandbox_.load_script(*script.account, script.file, script.globals);
    if (outcome.error.empty()) {
        try {
            script.properties = read_properties(sandbox_, outcome.result);
            script.globals = std::move(outcome.result);
            return true;
        } catch (const Error& error) {
            outcome.error = io::located(script.file, error.what());
        }
    }
    if (outcome.is_over_budget) {
        stop(script, outcome.error);
    } else {
        warn(script, outcome.error, script.globals ? "its last version goes on" : "the script does not start");
    }
    return false;
}

void Behaviours::start(std::vector<level::ScriptRole> roles) {
    lua_State* const lua = sandbox_.lua();
    std::vector<Pointer> fresh;
    for (level::ScriptRole& role : roles) {
        if (!role.entity) {
            continue;
        }
        remove(role.entity);
        Script& script = script_for(role.file);
        const Pointer behaviour = std::make_shared<Behaviour>(Behaviour{std::move(role), &script});
        all_.push_back(by_entity_[behaviour->role.entity] = behaviour);
        behaviour->stage = script.globals ? Stage::unstarted : Stage::failed_to_start;
        if (script.globals) {
            sandbox_.budget().begin(*script.account);
            lua_newtable(lua);
            put(lua, "entity", behaviour->role.entity);
            behaviour->self = Ref(lua);
            give_properties(*behaviour, {});
            sandbox_.budget().end();
            fresh.push_back(behaviour);
        }
    }
    // Only now, so that each can see the others' properties.
    for (const Pointer& behaviour : fresh) {
        if (behaviour->stage != Stage::unstarted || !behaviour->role.entity) {
            continue;
        }
        behaviour->stage = Stage::running;
        if (push_callback(*behaviour, "start")) {
            run(behaviour, 1);
        }
        if (behaviour->stage == Stage::failed) {
            behaviour->stage = Stage::failed_to_start;
        }
    }
}

void Behaviours::give_properties(Behaviour& behaviour, const std::vector<Property>& earlier) {
    lua_State* const lua = sandbox_.lua();
    const Script& script = *behaviour.script;
    const std::string place = "entity " + io::excerpt(behaviour.role.entity.name());
    behaviour.self.push(lua);
    for (const Property& property : script.properties) {
        const auto given = behaviour.role.properties.find(property.name);
        const bool is_given = given != behaviour.role.properties.end();
        const auto old = std::ranges::find(earlier, property.name, &Property::name);
        if (old != earlier.end() && old->type == property.type && (is_given || old->initial == property.initial)) {
            continue;
        }
        push(lua, property.name);
        try {
            push_property(sandbox_, property, is_given ? given->second.value : property.initial,
                          is_given ? &given->second.scope : nullptr);
        } catch (const Error& error) {
            warn(script, io::located(script.file, io::located(place, io::located(property.name, error.what()))),
                 "it keeps its default");
            push_property(sandbox_, property, property.initial, nullptr);
        }
        lua_rawset(lua, -3);
    }
    lua_pop(lua, 1);

    for (const auto& pair : behaviour.role.properties) {
        if (std::ranges::find(script.properties, pair.first, &Property::name) == script.properties.end()) {
            std::vector<std::string_view> names;
            std::ranges::transform(script.properties, std::back_inserter(names),
                                   [](const Property& property) -> std::string_view { return property.name; });
            warn(script,
                 io::located(script.file,
                             io::located(place, "properties: " + level::describe_unknown_key(pair.first, names))),
                 "");
        }
    }
}

void Behaviours::reload() {
    const std::vector<std::string> changed = sandbox_.files().take_changed();
    if (changed.empty()) {
        return;
    }
    warnings_.clear();
    sandbox_.budget().begin_step();
    std::set<int> stale;
    for (const std::string& file : changed) {
        const std::set<int> users = sandbox_.files().users_of(file);
        for (bool is_reloaded = false; auto& [path, script] : scripts_) {
            if (users.contains(script.account->index) && !std::exchange(is_reloaded, true)) {
                const Outcome outcome = sandbox_.reload_module(*script.account, file);
                if (!outcome.error.empty()) {
                    warn(script, outcome.error, "its last version goes on");
                    break;
                }
            }
            if (script.file == file || users.contains(script.account->index)) {
                stale.insert(script.account->index);
            }
        }
    }
    std::vector<level::ScriptRole> restarts;
    for (auto& [path, script] : scripts_) {
        if (stale.contains(script.account->index)) {
            revive(script, restarts);
        }
    }
    start(std::move(restarts));
    settle();
}

void Behaviours::revive(Script& script, std::vector<level::ScriptRole>& restarts) {
    const std::vector<Property> earlier = script.properties;
    if (!load(script)) {
        return;
    }
    game_->note(script.file + " is reloaded");
    for (const Pointer& behaviour : all_) {
        if (behaviour->script != &script || behaviour->stage == Stage::removed || !behaviour->role.entity) {
            continue;
        }
        if (behaviour->stage == Stage::failed_to_start) {
            restarts.push_back(behaviour->role);
            continue;
        }
        behaviour->stage = Stage::running;
        for (Ref& task : std::exchange(behaviour->held_tasks, {})) {
            tasks_.emplace(0, Task{behaviour, std::move(task)});
        }
        give_properties(*behaviour, earlier);
        if (push_callback(*behaviour, "on_reload")) {
            run(behaviour, 1);
        }
    }
}

} // namespace gloam::script
