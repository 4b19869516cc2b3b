#pragma once

#include "script/budget.h"
#include "script/call.h"
#include "script/files.h"

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <utility>

namespace gloam::script {

/// Keeps a Lua value alive. It must not outlive its sandbox.
class Ref {
public:
    Ref() = default;
    /// Pops it.
    explicit Ref(lua_State* lua);
    ~Ref();
    Ref(Ref&& other) noexcept { *this = std::move(other); }
    Ref& operator=(Ref&& other) noexcept {
        std::swap(main_, other.main_);
        std::swap(index_, other.index_);
        return *this;
    }

    explicit operator bool() const { return main_ != nullptr; }
    /// Nil if it is empty.
    void push(lua_State* lua) const { lua_rawgeti(lua, LUA_REGISTRYINDEX, index_); }

private:
    lua_State* main_ = nullptr;
    int index_ = LUA_REFNIL;
};

/// How a piece of Lua ended.
struct Outcome {
    std::string error{}; ///< With its file and line; empty if there was none.
    bool is_over_budget = false;
    Ref result{};                        ///< What it returned; or if it waits, itself, to be run again.
    std::optional<double> waits_until{}; ///< On the scene's clock.
};

/// A Lua state with the safe part of the standard library, the engine's library, and a budget.
class Sandbox {
public:
    struct Types {
        Ref vec;
        Ref entity;
        Ref known_entities;
    };
    /// What only a running game has.
    struct Host {
        detail::GameState* game = nullptr;
        std::function<Entity(std::uint64_t)> entity{};
    };

    Sandbox(level::Assets& assets, Host host);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
    /// No script runs on this thread. Its stack is for building their arguments.
    [[nodiscard]] lua_State* lua() const { return main_.get(); }
    [[nodiscard]] Budget& budget() { return budget_; }
    [[nodiscard]] Files& files() { return files_; }
    [[nodiscard]] const Types& types() const { return types_; }
    [[nodiscard]] detail::GameState* game() const { return host_.game; }
    [[nodiscard]] bool is_in_game() const { return host_.game != nullptr && !is_at_top_level_; }
    [[nodiscard]] Entity entity(std::uint64_t id) const { return host_.entity(id); }

    /// Pops a function and its arguments, or a task that waits, and runs it as a task. Throws only if the machine
    /// fails.
    Outcome run(Account& payer, int arguments);
    /// Runs a script's top level, and gives its globals. With `globals`, it runs among those, and an error leaves
    /// their functions as they were.
    Outcome load_script(Account& payer, const std::string& file, const Ref& globals = {});
    Outcome reload_module(Account& payer, const std::string& file);

    /// How many have begun.
    [[nodiscard]] lua_Integer runs() const { return runs_; }
    /// It is the task itself, and no coroutine that the task has made.
    [[nodiscard]] bool is_task(lua_State* lua) const { return lua == task_; }
    /// For when the task yields next.
    void wait_until(double time) { waits_until_ = time; }

private:
    static int call_native(lua_State* lua);
    static int call_metered(lua_State* lua);
    static void count_instructions(lua_State* lua, lua_Debug*);
    static int raise_excess(lua_State* lua);

    void open_standard_library() const;
    void open_engine_library();
    /// Gives the number of results, or nothing with a message on top.
    std::optional<int> try_native(lua_State* lua, const Native& native, bool acts_on_game);
    void audit(lua_State* lua);
    Outcome run_top_level(Account& payer, const char* function, const std::string& file, const Ref& globals);

    Budget budget_;
    Files files_;
    Host host_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> main_;
    Types types_;
    Ref library_;
    Ref idle_task_;
    lua_State* task_ = nullptr;
    lua_Integer runs_ = 0;
    double waits_until_ = 0;
    bool is_at_top_level_ = false;
    std::string excess_place_;
    std::exception_ptr failure_;
};

/// As in `door.lua:12`, for the innermost of users' functions; empty if there is none.
std::string place_in_script(lua_State* lua);
/// It names a script's file.
bool has_place(std::string_view error);

} // namespace gloam::script
