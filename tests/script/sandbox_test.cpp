#include "script/playing.h"

#include <lua.hpp>

#include <array>
#include <memory>

namespace gloam::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using Sandbox = Playing;

constexpr const char* bystander = R"({"id": 2, "name": "Other", "script": "other.lua"})";

struct Excess {
    const char* name;
    const char* body;
    const char* message;
};

void PrintTo(const Excess& excess, std::ostream* stream) {
    *stream << excess.name;
}

constexpr const char* too_long = "it ran too long";
constexpr const char* too_dear = "30 million instructions";
constexpr const char* too_large = "too much memory";

constexpr auto excesses = std::to_array<Excess>({
    {"Loop", "while true do end", too_long},
    {"TailCalls", "local function f() return f() end f()", too_long},
    {"Pcall", "while true do pcall(function() while true do end end) end", too_long},
    {"Handler", "local function f() while true do end end while true do xpcall(f, f) end", too_long},
    {"Coroutines", "while true do coroutine.resume(coroutine.create(function() while true do end end)) end", too_long},
    {"ShortCoroutines",
     "local function f(n) if n > 0 then coroutine.wrap(f)(n - 1) coroutine.wrap(f)(n - 1) end end f(60)", too_long},
    {"Close",
     "local t = {} local function f() local a <close> = t local b <close> = t while true do end end "
     "setmetatable(t, {__close = f}) coroutine.wrap(f)()",
     too_long},
    {"Finaliser", "setmetatable({}, {__gc = function() while true do end end})", "__gc is not allowed"},
    {"Pattern", "(('a'):rep(60)):find(('a*'):rep(30) .. 'b')", too_long},
    {"PlainSearch", "local s = ('a'):rep(500000) s:find(s:sub(1, 200000) .. 'b', 1, true)", too_long},
    {"Sort", "table.sort(setmetatable({}, {__len = function() return 1e15 // 1 | 0 end}))", too_long},
    {"Insert", "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)", too_long},
    {"Move", "table.move({}, 1, 1 << 60, 2)", too_long},
    {"Concat", "table.concat(setmetatable({}, {__index = rawlen}), '', 1, 1 << 60)", "too "},
    {"EmptyRepeats", "while true do string.rep('', 1 << 60) end", too_long},
    {"Comparing", "local a, b = ('\\0'):rep(1e6), ('\\0'):rep(1e6) while a <= b do end", too_long},
    {"LongRepeat", "string.rep('x', 1 << 40)", "a string may have 1 MiB"},
    {"Doubling", "local s = 'x' while true do pcall(function() s = s .. s end) end", too_large},
    {"Packing", "while true do pcall(string.pack, 'c2000000000', '') end", too_large},
    {"Strings", "local t, s = {}, ('x'):rep(1e5) while true do t[#t + 1] = s .. #t end", too_large},
    {"SlowHog", "local t, s = {}, ('x'):rep(1e5) while true do for i = 1, 200 do t[#t + 1] = s .. #t end wait() end",
     too_large},
    {"Tables", "local t = {} while true do t = {t} end", "too "},
    {"Recursion", "local function f() return 1 + f() end f()", "stack overflow"},
    {"Spawning", "while true do pcall(scene.spawn, {}) end", too_long},
    {"SlowSpawning", "while true do for i = 1, 5000 do scene.spawn{} end wait() end", "100000 entities"},
    // The count stops these, and not the clock.
    {"Sheets", "for i = 1, 1e9 do scene.spawn{mesh = {shape = 'sheet', size = {100 + i, 100, 1}}} end", too_dear},
    {"Cloths", "for i = 1, 300 do scene.spawn{mesh = {shape = 'sheet', size = {100, 100, 1}}, cloth = {}} end",
     too_dear},
    {"LateCloths", "for i = 1, 300 do scene.spawn{cloth = {}}.mesh = {shape = 'sheet', size = {100, 100, 1}} end",
     too_dear},
    {"Trees", "spend_most() scene.spawn{tree = {}}", too_dear},
    {"Rocks", "spend_most() scene.spawn{scatter = {models = {{kind = 'rock'}}}}", too_dear},
    {"Scatter",
     "scene.spawn{terrain = {heights = 'flat'}, scatter = {models = {{kind = 'model'}}, density = 20, spacing = 0}}",
     too_dear},
    {"Searching",
     "scene.spawn{collider = {size = {900, 1, 900}}} spend_most() while true do navigation.nearest(vec(0, 200, 0), "
     "100) end",
     too_dear},
    {"Breeding", "scene.spawn{script = 'main.lua'} scene.spawn{script = 'main.lua'}", too_long},
    {"Timers", "local function f() for i = 1, 50 do after(0, f) end end f()", "too "},
    {"Messages", "function messages.ping(self) self.entity:send('ping') end self.entity:send('ping')", too_long},
});

/// All but a few million instructions, in little time.
constexpr const char* spend_most = "function spend_most() for i = 1, 100 do ('x'):rep(1000):rep(1000) end end";

class Budgets : public Playing, public testing::WithParamInterface<Excess> {};

TEST_P(Budgets, StopOnlyTheScriptThatExceedsThem) {
    folder.write("other.lua", "function start() wait(0.5) print(#('x'):rep(1000)) end");
    open(std::string("function start(self)\n") + GetParam().body + "\nend\n" + spend_most, bystander,
         R"("grids": {"flat": {}})");
    run(0.6);
    EXPECT_THAT(take_warnings(), ElementsAre(AllOf(StartsWith("main.lua"), HasSubstr(GetParam().message))));
    EXPECT_THAT(printed, ElementsAre("1000"));
}

INSTANTIATE_TEST_SUITE_P(Each, Budgets, testing::ValuesIn(excesses), testing::PrintToStringParamName());

TEST_F(Sandbox, SaysWhereTheBudgetRanOut) {
    open("function update()\n  pcall(function()\n    while true do end\n  end)\nend");
    run(0.1);
    EXPECT_THAT(take_warnings(), ElementsAre(StartsWith("main.lua:3: it ran too long")));
}

TEST_F(Sandbox, TakesBackWhatARunawayStepHasSpawned) {
    open("function start() scene.spawn{} wait() while true do scene.spawn{} end end");
    run(0.1);
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr(too_long)));
    EXPECT_EQ(game->scene().entities().size(), 2);
}

TEST_F(Sandbox, DoesNotCountGarbageOrEarlierSteps) {
    check(R"(local s = ("x"):rep(1e5)
             for step = 1, 40 do
               for i = 1, 100 do local garbage = s .. i end
               for i = 1, 1e6 do end
               wait()
             end)");
}

TEST_F(Sandbox, SearchesGiveUpBeforeTheyUseUpTheBudgetAndGoOnInTheNextStep) {
    check(std::string(spend_most) + R"(
          scene.spawn{position = {0, 49.5, 0}, collider = {size = {90, 1, 90}}}
          local from, to = vec(-30, 50, 0), vec(30, 50, 0)
          spend_most()
          assert(navigation.find_path(from, to).status == "too_far" and not navigation.is_clear(from, to))
          assert(not navigation.random_point(from, 9) and not navigation.nearest(from) and not navigation.prepare(to, 9))
          wait()
          assert(navigation.find_path(from, to).status == "complete" and navigation.prepare(to, 9)))");
}

TEST_F(Sandbox, PaysNothingForWhatAPrefabHolds) {
    folder.write("fern.gloam", R"({"format": "gloam level", "version": 1,
        "entities": [{"id": 1, "tree": {"species": "fern", "leafiness": 2}}]})");
    check(std::string(spend_most) + R"( spend_most() scene.spawn("fern.gloam"))");
}

TEST_F(Sandbox, AffordsManyChangesOfSettings) {
    check(R"(for i = 1, 2000 do scene.settings["day.hour"] = i % 24 end
             assert(not pcall(function() scene.settings.day = {hour = 1, rate = "fast"} end))
             assert(scene.settings.day.hour == 2000 % 24))");
}

TEST_F(Sandbox, HasNoWayToFilesProcessesOrBytecode) {
    check(
        R"(for _, name in ipairs{"io", "os", "package", "debug", "load", "loadfile", "dofile", "collectgarbage", "open_math"} do
               assert(_G[name] == nil, name)
             end
             assert(string.dump == nil and ("").dump == nil)
             assert(getmetatable("") == false and getmetatable(vec()) == false and getmetatable(self.entity) == false)
             assert(coroutine.running() == nil))");
    open("\x1bLua rest");
    run(0);
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("main.lua: it is compiled")));
}

TEST_F(Sandbox, KeepsPathsWithinTheProject) {
    const ScratchFolder outside;
    outside.write("secret.lua", "return 1");
    std::filesystem::create_directory_symlink(outside.path(), folder / "link");
    check("local path = '" + (outside / "secret.lua").string() + R"('
          for _, name in ipairs{path, "../" .. path:match("[^/]*/[^/]*$"), "link/secret.lua"} do
            fails("outside the project", require, name)
            fails("outside the project", scene.spawn, name)
            fails("outside the project", scene.spawn, {model = name})
            fails("outside the project", scene.spawn, {script = name})
            fails("outside the project", function() scene.settings.sky.hdri = name end)
          end)");
}

TEST_F(Sandbox, HasNoWeakTables) {
    check(R"(local metatable = {}
             local list = setmetatable({{}}, metatable)
             for code = 0, 255 do metatable[string.char(code) .. "_mode"] = "kv" end
             for i = 1, 3000 do local garbage = ("x"):rep(10000) end
             assert(list[1]))");
}

TEST_F(Sandbox, GivesEachFileItsOwnGlobals) {
    folder.write(
        "other.lua",
        "function start() wait() print(secret, ('a'):upper(), string.upper('b'), math.pi > 3, scene.find('Main')) end");
    open(R"(function start()
              secret, string.upper, math.pi = 1, nil, 0
              rawset(scene, "find", print)
              setmetatable(_G, {__index = error})
            end)",
         bystander);
    run(0.1);
    EXPECT_THAT(printed, ElementsAre("nil A B true entity 'Main'"));
}

TEST_F(Sandbox, RepeatsOrdersAndRandomNumbers) {
    const std::string script = R"(function start()
        local set, order = {}, {}
        for i = 1, 40 do set[{}], set[scene.spawn{}], set["k" .. i], set[function() return i end] = i, -i, i, i end
        set[print], set[math.sin], set[string.upper], set[next] = 101, 102, 103, 104
        for _, value in pairs(set) do order[#order + 1] = value end
        print(table.concat(order, " "), math.random(1 << 40))
      end)";
    open(script);
    run(0);
    const std::vector<std::string> first = printed;
    const Game kept = *game; // So that the second lies elsewhere in memory.
    open(script);
    run(0);
    EXPECT_EQ(first.size(), 1);
    EXPECT_EQ(printed, first);
}

// The functions that the sandbox replaces, against Lua's own.
TEST_F(Sandbox, MatchesLuasOwnLibrary) {
    const std::string trials = R"lua(
      local seed = 1
      local function pick(count) seed = (seed * 1103515245 + 12345) % 2147483648 return (seed >> 8) % count + 1 end
      local function some(parts, most)
        local text = ""
        for i = 2, pick(most) do text = text .. parts[pick(#parts)] end
        return text
      end
      local function show(ok, ...)
        local values = table.pack(...)
        for i = 1, values.n do values[i] = tostring(values[i]) end
        return ok and table.concat(values, ",") or "error"
      end
      local letters = {"a", "b", "ab", "1", " ", "(", ")", "-", "]", "^", "A", "\0", "\200"}
      local items = {"a", "b", ".", "%a", "%d", "%S", "%p", "%w+", "a*", "b+", ".-", "a?", ".*", "[ab]", "[^a]*", "[a-c1]+", "[]a]",
                     "[%d-]", "[^%s]-", "(a*)", "(.)", "()", "((a)b?)", "%b()", "%f[%w]", "%f[^a]", "(.)%1", "%-", "%(", "%u", "%^"}
      local function trial()
        local subject = some(letters, 9)
        local pattern = some({"^"}, 2) .. some(items, 5) .. some({"$"}, 2)
        local from, all, list = pick(9) - 4, {}, {}
        for a, b in subject:gmatch(pattern, from) do all[#all + 1] = show(true, a, b) end
        for i = 2, pick(7) do list[i - 1] = pick(20) end
        return table.concat({
          ("%q %q"):format(subject, pattern), table.concat(all, ";"),
          show(pcall(string.find, subject, pattern, from)), show(pcall(string.find, subject, some(letters, 3), from, true)),
          show(pcall(string.match, subject, pattern, from)), show(pcall(string.gsub, subject, pattern, "<%0%1%%>")),
          show(pcall(string.gsub, subject, pattern, {a = "X", b = false}, from)),
          show(pcall(string.gsub, subject, pattern, function(a, b) return b end)), show(pcall(string.rep, subject, from, "-")),
          show(pcall(table.insert, list, from, 0)), show(pcall(table.remove, list, pick(8) - 1)), show(pcall(table.remove, list)),
          show(pcall(table.sort, list)), show(pcall(table.concat, list, "+")),
          show(true, table.unpack(table.move(list, pick(3), pick(4), pick(3)), 1, 7)),
        }, " | "):gsub("%c", "~")
      end
      function start()
        for round = 1, 20 do
          for i = 1, 150 do print((trial())) end
          wait()
        end
      end)lua";
    open(trials);
    run(0.5);

    const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
    luaL_openlibs(lua.get());
    const std::string reference =
        "local lines = {} function print(line) lines[#lines + 1] = line end function wait() end " + trials +
        " start() return table.unpack(lines)";
    ASSERT_FALSE(luaL_dostring(lua.get(), reference.c_str())) << lua_tostring(lua.get(), -1);
    ASSERT_EQ(printed.size(), lua_gettop(lua.get()));
    for (int index = 0; const std::string& line : printed) {
        ASSERT_EQ(line, lua_tostring(lua.get(), ++index));
    }
}

TEST_F(Sandbox, KeepsTheUsualWaysOfCoroutinesAndErrors) {
    check(
        R"(local count = coroutine.wrap(function(a) local b = coroutine.yield(a + 1) coroutine.yield(b * 2) error("end", 0) end)
             assert(count(1) == 2 and count(4) == 8)
             fails("end", count)
             assert(select(2, xpcall(error, function(problem) return problem .. "!" end, "a")) == "a!")
             assert(pcall(wait, 0.1))
             fails("coroutine of your own", coroutine.wrap(wait))
             fails("lacks a ']'", string.find, "a", "[a")
             local list = {}
             for i = 1, 300 do list[i] = {key = i % 3, i = i} end
             table.sort(list, function(a, b) return a.key < b.key end)
             for i = 2, 300 do assert(list[i - 1].key < list[i].key or list[i - 1].i < list[i].i) end)");
}

} // namespace
} // namespace gloam::test
