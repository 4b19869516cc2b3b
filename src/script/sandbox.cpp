#include "script/sandbox.h"

#include "core/text.h"
#include "io/input.h"
#include "script/lua_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <initializer_list>
#include <vector>

namespace gloam::script {
namespace {

using namespace std::chrono_literals;

constexpr int instructions_per_check = 64;
constexpr int cost_of_call = 16;
constexpr std::string_view library_name = "[gloam]";

std::vector<std::string> places_in_scripts(lua_State* lua, std::size_t most) {
    constexpr int deepest_level = 40;
    std::vector<std::string> places;
    lua_Debug frame{};
    for (int level = 0; level < deepest_level && places.size() < most && lua_getstack(lua, level, &frame); ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.source[0] == '@') {
            places.push_back(fmt::format("{}:{}", frame.source + 1, frame.currentline));
        }
    }
    return places;
}

/// Of a task that has failed, whose stack is still whole.
std::string describe_error(lua_State* task) {
    std::string text = lua_isstring(task, -1) ? std::string(to_bytes(task, -1).substr(0, longest_text))
                                              : fmt::format("the error is {}", describe_value(task, -1));
    if (text.starts_with(library_name)) {
        text.erase(0, text.find(' ') + 1);
    }
    std::vector<std::string> places = places_in_scripts(task, 4);
    if (!has_place(text) && !places.empty()) {
        text = io::located(places.front(), text);
    }
    places.erase(std::ranges::unique(places).begin(), places.end());
    std::erase_if(places, [&](const std::string& place) { return text.starts_with(place + ':'); });
    return io::located("", places.empty() ? text : fmt::format("{} (called from {})", text, fmt::join(places, ", ")));
}

/// Lua clears weak tables in one step that nothing can interrupt, and that a chain of keys makes last for hours. It has
/// no switch for them, and a script can add `__mode` to a metatable at any time. So the name that Lua looks for is
/// overwritten with one whose hash puts it elsewhere in the string table, where no script can make its equal.
void forbid_weak_tables(lua_State* lua) {
    const std::span name(const_cast<char*>(lua_pushstring(lua, "__mode")), 6);
    for (bool is_reachable = true; is_reachable; lua_pop(lua, 1)) {
        ++name.front();
        push(lua, std::string_view(name.data(), name.size()));
        is_reachable = lua_rawequal(lua, -1, -2) != 0;
    }
    lua_pop(lua, 1);
}

/// Gives each C function in the table on top an address in the heap, and with a `wrapper`, puts that before it.
void enclose_functions(lua_State* lua, lua_CFunction wrapper) {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        const lua_CFunction function = lua_tocfunction(lua, -1);
        if (function != nullptr && lua_getupvalue(lua, -1, 1) != nullptr) {
            lua_pop(lua, 1);
        } else if (function != nullptr) {
            lua_pushvalue(lua, -2);
            lua_pushvalue(lua, -2);
            lua_pushcclosure(lua, wrapper != nullptr ? wrapper : function, 1);
            lua_rawset(lua, -5);
        }
    }
}

} // namespace

Ref::Ref(lua_State* lua) : main_(Sandbox::of(lua).lua()), index_(luaL_ref(lua, LUA_REGISTRYINDEX)) {}

Ref::~Ref() {
    if (main_ != nullptr) {
        luaL_unref(main_, LUA_REGISTRYINDEX, index_);
    }
}

Sandbox::Sandbox(level::Assets& assets, Host host)
    : files_(assets), host_(std::move(host)),
      main_(lua_newstate([](void* budget, void* old, std::size_t old_size,
                            std::size_t size) { return static_cast<Budget*>(budget)->reallocate(old, old_size, size); },
                         &budget_, 0),
            lua_close) {
    lua_State* const main = lua();
    *static_cast<Sandbox**>(lua_getextraspace(main)) = this;
    lua_checkstack(main, 64);

    lua_newtable(main);
    lua_newtable(main);
    put(main, "__mode", std::string_view("v"));
    lua_setmetatable(main, -2);
    types_.known_entities = Ref(main);
    forbid_weak_tables(main);

    open_standard_library();
    open_engine_library();
    lua_sethook(main, count_instructions, LUA_MASKCOUNT, instructions_per_check); // Tasks inherit it.
}

void Sandbox::open_standard_library() const {
    lua_State* const main = lua();
    luaL_openselectedlibs(main, LUA_GLIBK | LUA_COLIBK | LUA_STRLIBK | LUA_TABLIBK | LUA_UTF8LIBK, 0);
    for (const std::string_view name : {"_G", "coroutine", "string", "table", "utf8"}) {
        lua_pushglobaltable(main);
        push_field(main, -1, name);
        enclose_functions(main, name == "_G" || name == "coroutine" ? nullptr : call_metered);
        lua_pop(main, 2);
    }
    // Each script has a `math` of its own, for its random numbers.
    lua_register(main, "open_math", [](lua_State* lua) {
        luaopen_math(lua);
        enclose_functions(lua, nullptr);
        return 1;
    });
}

void Sandbox::open_engine_library() {
    lua_State* const main = lua();
    const std::string name = fmt::format("={}", library_name);
    // One chunk, so that they share their locals.
    std::string library_text;
    for (const char* part : {"standard.lua", "flow.lua", "library.lua"}) {
        library_text += embedded_contents(lua_files, part);
    }
    if (luaL_loadbufferx(main, library_text.data(), library_text.size(), name.c_str(), "t") == LUA_OK) {
        lua_newtable(main);
        const auto add = [main](std::initializer_list<std::span<const Native>> lists, bool acts_on_game) {
            for (const std::span<const Native> list : lists) {
                for (const Native& native : list) {
                    push(main, native.name);
                    lua_pushlightuserdata(main, const_cast<Native*>(&native));
                    push(main, acts_on_game);
                    lua_pushcclosure(main, call_native, 2);
                    lua_rawset(main, -3);
                }
            }
        };
        add({standard_natives(), vector_natives(), file_natives()}, false);
        add({entity_natives(), field_natives(), physics_natives(), navigation_natives(), animation_natives(),
             outdoor_natives(), game_natives()},
            true);
        add({flow_natives(), hud_natives(), menu_natives(), sound_natives()}, true);
        lua_pcall(main, 1, 1, 0);
    }
    if (!lua_istable(main, -1)) {
        throw SystemError(fmt::format("the scripts' library is broken: {}", to_bytes(main, -1)));
    }
    push_field(main, -1, "vec");
    types_.vec = Ref(main);
    push_field(main, -1, "entity");
    types_.entity = Ref(main);
    library_ = Ref(main);
}

Outcome Sandbox::run(Account& payer, int arguments) {
    lua_State* const main = lua();
    budget_.begin(payer);
    Ref task;
    if (lua_isthread(main, -1) && arguments == 0) {
        task_ = lua_tothread(main, -1);
        task = Ref(main);
    } else {
        idle_task_ ? idle_task_.push(main) : static_cast<void>(lua_newthread(main));
        task_ = lua_tothread(main, -1);
        task = Ref(main);
        idle_task_ = {};
        lua_checkstack(task_, arguments + 1);
        lua_xmove(main, task_, arguments + 1);
    }
    ++runs_;
    waits_until_ = 0;
    excess_place_.clear();
    // So that no callback is too short to count.
    budget_.charge(instructions_per_check);
    int results = 0;
    budget_.may_refuse = true;
    const int status = lua_resume(task_, main, arguments, &results);
    budget_.may_refuse = false;
    audit(main);

    Outcome outcome{.is_over_budget = budget_.is_exceeded()};
    if (outcome.is_over_budget) {
        outcome.error =
            io::located(excess_place_.empty() ? place_in_script(task_) : excess_place_, budget_.describe_excess());
    } else if (status == LUA_YIELD) {
        lua_pop(task_, results);
        outcome.result = std::move(task);
        outcome.waits_until = waits_until_;
    } else if (status == LUA_OK) {
        if (is_at_top_level_ && results > 0) {
            outcome.result = Ref(task_);
        }
        lua_settop(task_, 0);
        idle_task_ = std::move(task);
    } else {
        outcome.error = describe_error(task_);
    }
    task_ = nullptr;
    budget_.end();
    if (failure_) {
        is_at_top_level_ = false;
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
    return outcome;
}

Outcome Sandbox::load_script(Account& payer, const std::string& file, const Ref& globals) {
    return run_top_level(payer, "load_script", file, globals);
}

Outcome Sandbox::reload_module(Account& payer, const std::string& file) {
    return run_top_level(payer, "reload_module", file, {});
}

Outcome Sandbox::run_top_level(Account& payer, const char* function, const std::string& file, const Ref& globals) {
    library_.push(lua());
    push_field(lua(), -1, function);
    lua_remove(lua(), -2);
    push(lua(), file);
    globals.push(lua());
    is_at_top_level_ = true;
    Outcome outcome = run(payer, 2);
    is_at_top_level_ = false;
    if (outcome.waits_until) {
        return {.error = io::located(file, "a file's top level cannot yield")};
    }
    return outcome;
}

void Sandbox::audit(lua_State* lua) {
    if (budget_.lacks_memory() && !budget_.is_exceeded()) {
        lua_gc(lua, LUA_GCCOLLECT);
        if (budget_.lacks_memory()) {
            budget_.exceed(Budget::Limit::memory);
        }
    }
    budget_.charge_time();
}

// The next four are called by Lua, and may hold nothing with a destructor when they raise an error.

void Sandbox::count_instructions(lua_State* lua, lua_Debug*) {
    Sandbox& sandbox = of(lua);
    sandbox.budget_.charge(instructions_per_check);
    sandbox.audit(lua);
    if (sandbox.budget_.is_exceeded()) {
        raise_excess(lua);
    }
}

int Sandbox::raise_excess(lua_State* lua) {
    if (Sandbox& sandbox = of(lua); sandbox.excess_place_.empty()) {
        sandbox.excess_place_ = place_in_script(lua);
    }
    // No `__close` gets to run a single instruction.
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
    lua_pushboolean(lua, 0);
    return lua_error(lua);
}

int Sandbox::call_metered(lua_State* lua) {
    Budget& budget = of(lua).budget_;
    const std::int64_t arguments = lua_gettop(lua);
    // `string.format` can take 10 microseconds over each of a long list.
    budget.charge(arguments * (4 + (arguments / 16)));
    const int results = budget.is_exceeded() ? 0 : lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    budget.charge(results);
    // These build their strings in buffers, which the allocator cannot tell from tables.
    if (results > 0 && lua_type(lua, -1) == LUA_TSTRING && lua_rawlen(lua, -1) > longest_string) {
        budget.exceed(Budget::Limit::string);
    }
    if (budget.is_exceeded()) {
        lua_settop(lua, 0);
        return raise_excess(lua);
    }
    return results;
}

int Sandbox::call_native(lua_State* lua) {
    Sandbox& sandbox = of(lua);
    const bool may_refuse = std::exchange(sandbox.budget_.may_refuse, false);
    const std::optional<int> results =
        sandbox.try_native(lua, *static_cast<const Native*>(lua_touserdata(lua, lua_upvalueindex(1))),
                           lua_toboolean(lua, lua_upvalueindex(2)) != 0);
    sandbox.budget_.may_refuse = may_refuse;
    if (sandbox.budget_.is_exceeded()) {
        return raise_excess(lua);
    }
    return results ? *results : lua_error(lua);
}

std::optional<int> Sandbox::try_native(lua_State* lua, const Native& native, bool acts_on_game) {
    Call call(lua, *this);
    std::optional<int> results;
    try {
        budget_.spend(acts_on_game ? 4 * cost_of_call : cost_of_call);
        native.function(call);
        results = lua_gettop(lua) - call.count();
    } catch (const std::exception& error) {
        if (dynamic_cast<const SystemError*>(&error) != nullptr ||
            dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
            failure_ = std::current_exception();
            budget_.exceed(Budget::Limit::memory);
        }
        std::string_view name = native.name.substr(0, native.name.find_first_of("?="));
        name = name.find('.') == std::string_view::npos ? "" : name;
        lua_settop(lua, 0);
        push(lua, io::located(place_in_script(lua), io::located(name, error.what())));
    }
    if (acts_on_game) {
        // Reading a model, or building the level's colliders for the first ray, is no fault of the script's.
        budget_.charge_time(files_.note_new_assets(budget_) ? 1ms : 50ms);
    }
    return results;
}

bool has_place(std::string_view error) {
    return lower_case(error).find(".lua:") != std::string::npos;
}

std::string place_in_script(lua_State* lua) {
    const std::vector<std::string> places = places_in_scripts(lua, 1);
    return places.empty() ? "" : places.front();
}

} // namespace gloam::script
