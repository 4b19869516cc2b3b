#pragma once

#include "level/roles.h"
#include "script/play.h"
#include "script/sandbox.h"

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

namespace gloam::script {

inline constexpr std::size_t most_spawned = 100'000;

/// A game's scripts on their entities. No callback runs within another: starts and messages wait for `settle`.
class Behaviours {
public:
    explicit Behaviours(detail::GameState& game);

    /// Starts the scripts that the stage has gained, and delivers messages, until there are none.
    void settle();
    void step(double seconds);
    /// In place of `step` while the game is paused.
    void step_paused(double seconds);
    void report(const Contact& contact);
    /// Takes up the files that have been saved.
    void reload();

    // For the script that is running.

    /// Runs a function, or a task that waits, in the first later step that reaches that time.
    void schedule(double time, Ref task);
    /// Gives what calls a function later, as this script, even once its entity has gone. That returns false if the
    /// script has been stopped for good. It must not outlive these.
    std::function<bool(lua_Integer, double)> keep(Ref function);
    /// A message is a list of its name and its values, with their number at 0. With no target it goes to all.
    void send(std::optional<Entity> target, Ref message);
    /// Counts a new entity and its descendants against the script's limit. Beyond that it destroys it and throws
    /// `Error`.
    void note_spawn(Entity root, std::size_t extra_weight);
    /// Nil if it has no script that has loaded.
    void push_self(lua_State* lua, const Entity& entity) const;
    void remove(const Entity& entity);

private:
    /// A file, which all of its entities share.
    struct Script {
        std::string file;
        Account* account;
        Ref globals{}; ///< Empty if it could not be loaded, or has exceeded its budget.
        std::vector<Property> properties{};
        std::vector<std::pair<Entity, std::size_t>> spawned{};
        std::size_t spawned_weight = 0;
        std::vector<Entity> spawned_in_step{};
    };
    enum class Stage { unstarted, running, failed_to_start, failed, removed };
    struct Behaviour {
        level::ScriptRole role;
        Script* script;
        Ref self{};
        Stage stage = Stage::unstarted;
        std::vector<Ref> held_tasks{}; ///< They fell due after it had failed.

        [[nodiscard]] bool is_running() const { return stage == Stage::running && role.entity; }
    };
    using Pointer = std::shared_ptr<Behaviour>;
    struct Task {
        Pointer owner;
        Ref work;
    };
    struct Message {
        std::optional<Entity> target;
        Ref values;
    };

    Script& script_for(const std::filesystem::path& path);
    bool load(Script& script);
    void start(std::vector<level::ScriptRole> roles);
    /// With those of an earlier version, it sets only what is new or has another default.
    void give_properties(Behaviour& behaviour, const std::vector<Property>& earlier);
    void revive(Script& script, std::vector<level::ScriptRole>& restarts);

    /// Pushes the callback and `self`, if it has one of that name.
    bool push_callback(const Behaviour& behaviour, std::string_view name);
    /// Runs what is on the stack.
    void run(const Pointer& behaviour, int arguments);
    void run_due_tasks();
    void report_animation_events(const Pointer& behaviour);
    void report(const Entity& own, const Entity& other, const Contact& contact, float side);
    void deliver(const Pointer& behaviour, const Ref& message);
    void sweep();

    /// The entity's, or else that of its nearest ancestor with one.
    [[nodiscard]] Pointer nearest(Entity entity) const;
    void stop(Script& script, const std::string& error);
    void warn(const Script& script, const std::string& error, std::string_view result);

    detail::GameState* game_;
    Sandbox sandbox_;
    std::map<std::filesystem::path, Script> scripts_;
    std::vector<Pointer> all_; ///< Oldest first.
    std::unordered_map<Entity, Pointer> by_entity_;
    std::multimap<double, Task> tasks_;
    std::deque<Message> messages_;
    Pointer running_;
    bool has_stale_tasks_ = false;
    std::set<std::string> warnings_;
};

} // namespace gloam::script
