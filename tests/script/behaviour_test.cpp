#include "script/play.h"
#include "script/playing.h"

#include <array>

namespace gloam::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using Behaviours = Playing;

TEST_F(Behaviours, StartAndThenUpdateInEachStep) {
    open(R"(function start(self) self.steps = 0 print("start", scene.time) end
            function update(self, seconds)
              self.steps = self.steps + 1
              if scene.time > 0.999 then print(self.steps, seconds == 1 / 60) game.quit() end
            end)");
    run(2, 7);
    EXPECT_THAT(printed, ElementsAre("start 0.0", "60 true"));
    EXPECT_TRUE(game->has_ended());
}

TEST_F(Behaviours, AnErrorGivesItsLineAndStopsOnlyThatEntity) {
    folder.write("util.lua", "return {fail = function()\n  table.insert(nil, 1)\nend}");
    open("local util = require 'util'\nfunction update(self)\n  if self.entity.name == 'Main' then util.fail() end\n  "
         "print('on')\nend",
         R"({"id": 2, "script": "main.lua"})");
    run(0.05);
    EXPECT_THAT(take_warnings(), ElementsAre("util.lua:2: table.insert: expected a table, not nil (called from "
                                             "main.lua:3); the script stops on \"Main\""));
    EXPECT_THAT(printed, ElementsAre("on", "on", "on"));
}

TEST_F(Behaviours, MistakesAreNamed) {
    for (const auto& [script, message] : std::to_array<std::pair<std::string, std::string>>({
             {"\nfunction start(", "main.lua:2: "},
             {"\nscene.find('Main')", "main.lua:2: scene.find: a file's top level cannot reach the game"},
             {"function start() error({}) end", "main.lua:1: the error is a table"},
             {"function start(self) self.entity.position.y = 1 end", "main.lua:1: a vec cannot be changed"},
             {"function start(self) self.entity.destroy() end", "a method is called with ':'"},
             {"function start(self) self.entity.positon = vec() end", "the nearest is 'position'"},
             {"function start(self) self.entity.position = vec(0 / 0) end", "expected a finite vec"},
             {"function start(self) self.entity.sun = {lux = -1} end", "main.lua:1: sun: lux"},
             {"function start() input.held('jmup') end", "there is no action 'jmup'"},
             {"function start() scene.fnd() end", "scene has no 'fnd'"},
             {"require 'main'", "requires itself"},
             {"require 'lib.nothing'", "the project has no lib/nothing.lua"},
             {"properties = {a = {default = 3, max = 2}}", "main.lua: properties: a: default: must be at most 2"},
             {"print('caf\xe9')", "main.lua: it is not UTF-8 text"},
             {std::string("\xff\xfe"
                          "a\0",
                          4),
              "main.lua: it is not UTF-8 text"},
         })) {
        open(script);
        run(0);
        EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr(message)));
    }
}

TEST_F(Behaviours, FilesLoadAsEditorsSaveThem) {
    open("\xef\xbb\xbf#!/usr/bin/lua\r\nfunction start()\r\n  print([[a\r\nb]] == 'a\\nb')\r\n  error('here')\r\nend");
    run(0);
    EXPECT_THAT(printed, ElementsAre("true"));
    EXPECT_THAT(take_warnings(), ElementsAre(StartsWith("main.lua:5: here")));
}

constexpr const char* declaring = R"(
    properties = {
      speed = 3, open = false, label = "a", offset = vec(1, 2, 3),
      lives = {type = "integer", default = 2, min = 1, max = 9, doc = "How many.", unit = "lives"},
      mode = {choices = {"x", "y"}}, tint = {type = "color"}, target = {type = "entity"}, shot = {type = "prefab"},
    }
    input.bind("fire", "f")
    function start(self) print(self.speed, self.open, self.label, self.offset, self.lives, self.mode, self.tint, self.target, self.shot) end)";

TEST_F(Behaviours, PropertiesComeFromTheLevelOrElseTheScript) {
    std::filesystem::create_directory(folder / "parts");
    folder.write("parts/door.gloam", R"({"format": "gloam level", "version": 1, "entities": [
        {"id": 1, "script": {"file": "../main.lua", "properties": {"target": {"entity": 2}, "shot": "ball.gloam"}}},
        {"id": 2, "parent": 1, "name": "Knob"}]})");
    open(declaring, R"({"id": 2, "prefab": "parts/door.gloam", "script": {"properties": {"speed": 4.5, "lives": 7.0}}},
                       {"id": 3, "name": "C", "script": {"file": "main.lua", "properties": {"lives": 10, "sped": 1, "target": {"entity": 1}}}})");
    run(0);
    EXPECT_THAT(printed, ElementsAre("3 false a vec(1, 2, 3) 2 x vec(1, 1, 1) nil nil",
                                     "4.5 false a vec(1, 2, 3) 7 x vec(1, 1, 1) entity 'Knob' parts/ball.gloam",
                                     "3 false a vec(1, 2, 3) 2 x vec(1, 1, 1) entity 'Main' nil"));
    EXPECT_THAT(take_warnings(),
                ElementsAre(HasSubstr("\"C\": lives: must be at most 9"), HasSubstr("the nearest is 'speed'")));
}

TEST_F(Behaviours, PropertiesCanBeReadWithNoGame) {
    level::Assets assets(engine, std::filesystem::canonical(folder.path()));
    folder.write("a.lua", declaring);
    const std::vector<script::Property> all = script::declared_properties(assets, folder / "a.lua");
    ASSERT_EQ(all.size(), 9);
    EXPECT_THAT(all[1], testing::FieldsAre("lives", script::PropertyType::integer, testing::Eq(level::Json(2)),
                                           "How many.", "lives", 1, 9, testing::IsEmpty()));
    EXPECT_THAT(all[2].choices, ElementsAre("x", "y"));

    folder.write("a.lua", script::starter_script());
    EXPECT_EQ(script::declared_properties(assets, folder / "a.lua").size(), 1);
    folder.write("a.lua", "\nwhile true do end");
    EXPECT_THAT([&] { script::declared_properties(assets, folder / "a.lua"); },
                testing::ThrowsMessage<Error>(StartsWith("a.lua:2: it ran too long")));
}

TEST_F(Behaviours, TimersRingInWholeSteps) {
    open(R"(local function steps() return math.floor(scene.time * 60 + 0.5) end
            function start(self)
              after(0.5, function() print("after", steps()) end)
              after(0.1, function() print("never") end):cancel()
              every(0.2, function(timer) print("every", steps()) if steps() > 30 then timer:cancel() end end)
              wait() print("next", steps())
              wait(1) print("waited", steps())
              after(0, function() print("never") end)
              self.entity:destroy()
            end
            function on_destroy(self) print("gone", self.entity.exists) end)");
    run(2, 25);
    EXPECT_THAT(printed,
                ElementsAre("next 1", "every 12", "every 24", "after 30", "every 36", "waited 61", "gone false"));
}

TEST_F(Behaviours, MessagesAndModulesJoinScripts) {
    std::filesystem::create_directory(folder / "lib");
    folder.write("lib/score.lua", "return {points = 0}");
    folder.write("target.lua", R"(
        local score = require "lib.score"
        properties = {worth = 1}
        function start(self) print("start") end
        function messages.hit(self, by, none, times) score.points = score.points + self.worth * times print(by) end
        function messages.reset(self) self.worth = 0 end)");
    check(R"(local target = scene.spawn{script = {file = "target.lua", properties = {worth = 5}}}
             scene.spawn{parent = target}:send("hit", self.entity, nil, 2)
             target:send("unheard")
             print("sent")
             wait()
             assert(require("lib/score.lua").points == 10 and target.script.worth == 5)
             scene.broadcast("reset")
             wait()
             assert(target.script.worth == 0)
             target.script = nil
             assert(target.script == nil))");
    EXPECT_THAT(printed, ElementsAre("sent", "start", "entity 'Main'"));
}

TEST_F(Behaviours, HearOfTriggersAndContacts) {
    folder.write("touch.lua", R"(
        function on_trigger_enter(self, other) print(self.entity.name, "enter", other.name) end
        function on_trigger_exit(self, other) print(self.entity.name, "exit", other.name) end
        function on_contact(self, other, contact)
          print(self.entity.name, "hit", other.name, contact.normal.y > 0.99, math.floor(contact.speed), math.abs(contact.point.y) < 0.2)
          self.entity.velocity = vec(0, 1.5, 0)
          function on_contact() end
        end
        function on_contact_end(self, other) print(self.entity.name, "left", other.name) game.quit() end)");
    open("", std::string(floor) + R"(,
        {"id": 2, "name": "Ball", "position": [0, 5.2, 0], "collider": {"shape": "sphere"}, "body": {}, "script": "touch.lua"},
        {"id": 3, "name": "Gate", "position": [0, 3, 0], "script": "touch.lua"},
        {"id": 4, "name": "Beam", "parent": 3, "collider": {"is_trigger": true}})");
    run(3);
    EXPECT_THAT(printed, ElementsAre("Gate enter Ball", "Ball enter Beam", "Gate exit Ball", "Ball exit Beam",
                                     "Ball hit Floor true 9 true", "Ball left Floor"));
}

TEST_F(Behaviours, ReloadKeepsState) {
    const auto version = [](const std::string& speed, const std::string& rest) {
        return "properties = {speed = " + speed + ", lives = 3}\n" + rest;
    };
    open(version(
        "1",
        "function start(self) self.lives = 2 after(1.1, function() print('timer') end) end function update() end"));
    run(0.1);
    save("main.lua", version("2", "function on_reload(self) print(self.speed, self.lives, update) end"));
    EXPECT_THAT(printed, ElementsAre("2 2 nil"));

    save("main.lua", "function update(");
    EXPECT_THAT(take_warnings(), ElementsAre(AllOf(StartsWith("main.lua:1:"), HasSubstr("its last version goes on"))));
    save("main.lua", "function update() error('oops') end");
    run(0.3);
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("oops")));
    save("main.lua", "function update(self) print(self.lives) update = nil end");
    run(0.1);
    EXPECT_THAT(printed, ElementsAre("2 2 nil", "timer", "2"));
}

TEST_F(Behaviours, ReloadStartsWhatHadFailedToStart) {
    open("function start() while true do end end");
    run(0.1);
    save("main.lua", "require 'helper' function start() print('started') end");
    save("helper.lua", "return {");
    EXPECT_THAT(take_warnings(),
                ElementsAre(HasSubstr("too long"), HasSubstr("no module"), HasSubstr("helper.lua:1:")));
    save("helper.lua", "return {}");
    EXPECT_THAT(printed, ElementsAre("started"));
}

TEST_F(Behaviours, ReloadedModulesKeepWhatPlayHasChanged) {
    const auto version = [](const std::string& step, const std::string& name) {
        return "local M = {count = 0, step = " + step + "} function M.add() M.count = M.count + M.step return '" +
               name + "' end return M";
    };
    folder.write("counter.lua", version("1", "old"));
    open(R"(function start(self) self.counter = require "counter" self.counter.add() end
            function on_reload(self) print(self.counter.add(), self.counter.count) end)");
    run(0.1);
    save("counter.lua", version("10", "new"));
    EXPECT_THAT(printed, ElementsAre("new 11"));
}

TEST_F(Behaviours, ReplaysAreExactAtAnyFrameRate) {
    const std::string script = R"(
        function start(self)
          self.shots, self.sum = {}, 0
          player.view = "first_person"
          player.hold(scene.spawn{name = "Gun"}, {position = {0.2, -0.2, -0.5}})
          wait(0.1)
          input.bind("fire", "mouse_left")
          while scene.time < 2.9 do
            if input.pressed("fire") then
              local shot = scene.spawn{position = player.held.world_position + player.aim, body = {}, collider = {shape = "sphere", radius = 0.1}}
              shot.velocity = player.aim * (3 + math.random())
              self.shots[shot] = true
            end
            for shot in pairs(self.shots) do self.sum = self.sum * 0.9 + shot.position:distance(player.eye) end
            wait()
          end
          print(("%a %a %a"):format(self.sum, player.entity.position.x, player.entity.position.z))
        end)";
    const std::string entities = std::string(floor) + R"(, {"id": 2, "player": {}})";
    open(script, entities);
    game->actions().record();
    input.press(Button::w);
    for (int round = 0; round < 10; ++round) {
        input.move_axis(Axis::mouse_x, 77);
        input.press(Button::mouse_left);
        input.release(Button::mouse_left);
        run(0.32, 47);
    }
    const Recording recording = game->actions().stop_recording();
    const std::vector<std::string> live = printed;
    ASSERT_THAT(live, ElementsAre(testing::Not(HasSubstr("0x0p+0"))));

    input = {};
    for (const double rate : {11.0, 60.0, 144.0}) {
        open(script, entities);
        game->replay(recording);
        run(3.5, rate);
        EXPECT_EQ(printed, live) << rate;
    }
}

TEST_F(Behaviours, ReplaysNeedNoPlayer) {
    open(R"(input.bind("use", "e") function update() if input.pressed("use") then print(scene.time) end end)");
    game->replay({.steps = 60, .changes = {{29, "use", 1}, {40, "usse", 1}}});
    run(1.1);
    EXPECT_THAT(printed, ElementsAre("0.5"));
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("\"usse\", which no script has bound")));
}

} // namespace
} // namespace gloam::test
