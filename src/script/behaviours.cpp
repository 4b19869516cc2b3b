// Running callbacks. behaviour_loading.cpp has the rest.

#include "script/behaviours.h"

#include "api/scene_physics.h"
#include "io/input.h"
#include "script/game_state.h"

#include <gloam/animator.h>

#include <fmt/format.h>

#include <algorithm>

namespace gloam::script {
namespace {

/// So that a whole number of steps is not missed by a rounding error.
constexpr double time_margin = 1e-7;
constexpr std::size_t most_warnings = 1000;

} // namespace

Behaviours::Behaviours(detail::GameState& game)
    : game_(&game), sandbox_(game.stage->assets(),
                             {&game, [scene = std::weak_ptr(detail::Access::state(game.scene))](std::uint64_t id) {
                                  return detail::make_entity(scene, detail::EntityId{id});
                              }}) {}

void Behaviours::settle() {
    while (!game_->has_ended) {
        game_->take_roles();
        if (std::vector<level::ScriptRole>& roles = game_->stage->roles().scripts; !roles.empty()) {
            start(std::exchange(roles, {}));
            continue;
        }
        if (messages_.empty()) {
            return;
        }
        const Message message = std::move(messages_.front());
        messages_.pop_front();
        if (!message.target) {
            for (const Pointer& behaviour : all_) {
                deliver(behaviour, message.values);
            }
        } else if (const Pointer behaviour = nearest(*message.target)) {
            deliver(behaviour, message.values);
        }
    }
}

void Behaviours::step(double seconds) {
    sandbox_.budget().begin_step();
    for (auto& [path, script] : scripts_) {
        script.spawned_in_step.clear();
    }
    run_due_tasks();
    for (const Pointer& behaviour : all_) {
        report_animation_events(behaviour);
        if (behaviour->is_running() && push_callback(*behaviour, "update")) {
            push(sandbox_.lua(), seconds);
            run(behaviour, 2);
        }
    }
    settle();
    sweep();
    settle();
}

void Behaviours::step_paused(double seconds) {
    sandbox_.budget().begin_step();
    for (const Pointer& behaviour : all_) {
        if (behaviour->is_running() && push_callback(*behaviour, "paused_update")) {
            push(sandbox_.lua(), seconds);
            run(behaviour, 2);
        }
    }
    settle();
    sweep();
    settle();
}

void Behaviours::report(const Contact& contact) {
    report(contact.first, contact.second, contact, -1);
    report(contact.second, contact.first, contact, 1);
    settle();
}

void Behaviours::schedule(double time, Ref task) {
    tasks_.emplace(time, Task{running_, std::move(task)});
}

std::function<bool(lua_Integer, double)> Behaviours::keep(Ref function) {
    return
        [this, owner = running_, kept = std::make_shared<Ref>(std::move(function))](lua_Integer index, double value) {
            if (owner->script->globals && !game_->has_ended) {
                kept->push(sandbox_.lua());
                push(sandbox_.lua(), index);
                push(sandbox_.lua(), value);
                run(owner, 2);
            }
            return static_cast<bool>(owner->script->globals);
        };
}

void Behaviours::send(std::optional<Entity> target, Ref message) {
    sandbox_.budget().spend(200 + (target ? 0 : 16 * std::ssize(all_)));
    messages_.push_back({std::move(target), std::move(message)});
}

void Behaviours::note_spawn(Entity root, std::size_t extra_weight) {
    constexpr std::int64_t cost_of_entity = 1000;
    Script& script = *running_->script;
    const std::vector<Entity> made = branch_of(root);
    script.spawned_in_step.push_back(root);
    for (const Entity& entity : made) {
        script.spawned_weight += script.spawned.emplace_back(entity, entity == root ? 1 + extra_weight : 1).second;
    }
    if (script.spawned_weight > most_spawned) {
        sandbox_.budget().charge(std::ssize(script.spawned));
        std::erase_if(script.spawned, [&](const auto& pair) {
            script.spawned_weight -= pair.first ? 0 : pair.second;
            return !pair.first;
        });
    }
    sandbox_.budget().charge(cost_of_entity * std::ssize(made));
    if (script.spawned_weight > most_spawned) {
        root.destroy();
        throw Error(fmt::format("a script may have {} entities of its own at once", most_spawned));
    }
}

void Behaviours::push_self(lua_State* lua, const Entity& entity) const {
    const auto found = by_entity_.find(entity);
    found != by_entity_.end() ? found->second->self.push(lua) : lua_pushnil(lua);
}

void Behaviours::remove(const Entity& entity) {
    if (const auto removed = by_entity_.extract(entity)) {
        removed.mapped()->stage = Stage::removed;
    }
}

bool Behaviours::push_callback(const Behaviour& behaviour, std::string_view name) {
    lua_State* const lua = sandbox_.lua();
    if (game_->has_ended) {
        return false;
    }
    behaviour.script->globals.push(lua);
    if (push_field(lua, -1, name) != LUA_TFUNCTION) {
        lua_pop(lua, 2);
        return false;
    }
    lua_remove(lua, -2);
    behaviour.self.push(lua);
    return true;
}

void Behaviours::run(const Pointer& behaviour, int arguments) {
    running_ = behaviour;
    Outcome outcome = sandbox_.run(*behaviour->script->account, arguments);
    if (outcome.waits_until) {
        schedule(*outcome.waits_until, std::move(outcome.result));
    }
    running_ = nullptr;
    if (outcome.is_over_budget) {
        stop(*behaviour->script, outcome.error);
    } else if (!outcome.error.empty()) {
        behaviour->stage = behaviour->stage == Stage::removed ? Stage::removed : Stage::failed;
        const Entity& entity = behaviour->role.entity;
        const std::string name = entity ? entity.name() : "";
        warn(*behaviour->script, outcome.error, "the script stops" + (name.empty() ? "" : " on " + io::excerpt(name)));
    }
}

void Behaviours::run_due_tasks() {
    const auto end = tasks_.upper_bound(game_->scene.time() + time_margin);
    std::vector<Task> due;
    for (auto task = tasks_.begin(); task != end; task = tasks_.erase(task)) {
        due.push_back(std::move(task->second));
    }
    for (Task& task : due) {
        if (task.owner->is_running() && !game_->has_ended) {
            task.work.push(sandbox_.lua());
            run(task.owner, 0);
        } else if (task.owner->stage == Stage::failed) {
            task.owner->held_tasks.push_back(std::move(task.work));
        }
    }
}

void Behaviours::report_animation_events(const Pointer& behaviour) {
    constexpr std::string_view name = "on_animation_event";
    if (!behaviour->is_running() || !push_callback(*behaviour, name)) {
        return;
    }
    lua_pop(sandbox_.lua(), 2);
    const Entity figure = game_->figure_of(behaviour->role.entity);
    for (const AnimationEvent& event :
         game_->has_graph(figure) ? Animator(figure).events() : std::vector<AnimationEvent>()) {
        if (behaviour->is_running() && push_callback(*behaviour, name)) {
            push(sandbox_.lua(), event.name);
            lua_newtable(sandbox_.lua());
            put(sandbox_.lua(), "clip", event.clip);
            put(sandbox_.lua(), "layer", event.layer);
            put(sandbox_.lua(), "weight", double{event.weight});
            run(behaviour, 3);
        }
    }
}

void Behaviours::report(const Entity& own, const Entity& other, const Contact& contact, float side) {
    const Pointer behaviour = nearest(own);
    const std::string_view trigger = contact.began ? "on_trigger_enter" : "on_trigger_exit";
    const std::string_view solid = contact.began ? "on_contact" : "on_contact_end";
    if (!behaviour || !behaviour->is_running() || (contact.began && !other) ||
        !push_callback(*behaviour, contact.is_trigger ? trigger : solid)) {
        return;
    }
    lua_State* const lua = sandbox_.lua();
    push(lua, other);
    lua_newtable(lua);
    put(lua, "own", own);
    if (contact.began && !contact.is_trigger) {
        put(lua, "point", contact.point);
        put(lua, "normal", glm::dvec3(contact.normal * side));
        put(lua, "speed", double{contact.speed});
    }
    run(behaviour, 3);
}

void Behaviours::deliver(const Pointer& behaviour, const Ref& message) {
    if (!behaviour->is_running() || game_->has_ended) {
        return;
    }
    lua_State* const lua = sandbox_.lua();
    const int top = lua_gettop(lua);
    message.push(lua);
    behaviour->script->globals.push(lua);
    if (push_field(lua, -1, "messages") == LUA_TTABLE && lua_rawgeti(lua, top + 1, 1) == LUA_TSTRING &&
        lua_rawget(lua, -2) == LUA_TFUNCTION) {
        lua_rawgeti(lua, top + 1, 0);
        const auto count = static_cast<int>(lua_tointeger(lua, -1));
        lua_pop(lua, 1);
        behaviour->self.push(lua);
        for (int index = 2; index <= count; ++index) {
            lua_rawgeti(lua, top + 1, index);
        }
        run(behaviour, count);
    }
    lua_settop(lua, top);
}

void Behaviours::sweep() {
    std::vector<Pointer> gone;
    std::erase_if(all_, [&](const Pointer& behaviour) {
        if (behaviour->stage != Stage::removed && behaviour->role.entity) {
            return false;
        }
        gone.push_back(behaviour);
        return true;
    });
    for (const Pointer& behaviour : gone) {
        if (behaviour->stage == Stage::running && behaviour->script->globals &&
            push_callback(*behaviour, "on_destroy")) {
            run(behaviour, 1);
        }
        if (behaviour->stage != Stage::removed) {
            remove(behaviour->role.entity);
        }
    }
    if (std::exchange(has_stale_tasks_, false) || !gone.empty()) {
        std::erase_if(tasks_, [](const auto& pair) {
            return pair.second.owner->stage == Stage::removed || pair.second.owner->stage == Stage::failed_to_start;
        });
    }
}

Behaviours::Pointer Behaviours::nearest(Entity entity) const {
    for (; entity; entity = entity.parent()) {
        if (const auto found = by_entity_.find(entity); found != by_entity_.end()) {
            return found->second;
        }
    }
    return nullptr;
}

void Behaviours::stop(Script& script, const std::string& error) {
    for (const Pointer& behaviour : all_) {
        if (behaviour->script == &script && behaviour->stage != Stage::removed) {
            behaviour->stage = Stage::failed_to_start;
            behaviour->self = {};
            behaviour->held_tasks.clear();
        }
    }
    // A loop may have put thousands of bodies in one place, which physics would take minutes over.
    for (Entity& entity : script.spawned_in_step) {
        if (entity) {
            entity.destroy();
        }
    }
    script.globals = {};
    has_stale_tasks_ = true;
    warn(script, error, "the script stops on all its entities");
}

void Behaviours::warn(const Script& script, const std::string& error, std::string_view result) {
    const std::string text = has_place(error) ? error : io::located(script.file, error);
    if (warnings_.size() < most_warnings && warnings_.insert(text).second) {
        game_->stage->assets().warn(result.empty() ? text : fmt::format("{}; {}", text, result));
    }
}

} // namespace gloam::script
