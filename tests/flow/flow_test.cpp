#include "script/playing.h"

#include <gloam/error.h>

namespace gloam::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

using Flow = Playing;

TEST_F(Flow, APauseStopsTheSceneAndUpdateButNotTheActions) {
    open(R"(local steps, pauses = 0, 0
            function update()
              steps = steps + 1
              if steps == 30 then game.paused = true after(0.25, function() print(steps, pauses) end) end
            end
            function paused_update()
              pauses = pauses + 1
              if input.pressed("jump") then game.paused = false end
            end)",
         R"({"id": 2, "name": "Ball", "collider": {"shape": "sphere"}, "body": {}})");
    run(1, 7);
    EXPECT_TRUE(game->is_paused());
    EXPECT_NEAR(game->scene().time(), 0.5, 1e-9);
    const double height = game->scene().find("Ball").transform().position.y;
    EXPECT_NEAR(height, -9.81 * 0.5 * 0.5 / 2, 0.06);
    run(1, 144);
    EXPECT_EQ(game->scene().find("Ball").transform().position.y, height);
    input.press(Button::space);
    run(1);
    EXPECT_THAT(printed, ElementsAre("44 91"));
}

TEST_F(Flow, ValuesAreCarriedToTheNextLevelAndThroughARestart) {
    folder.write("two.gloam", R"({"format": "gloam level", "version": 1, "entities": [{"script": "two.lua"}]})");
    folder.write("two.lua", R"(function start()
          local got = game.carried
          print(game.level, scene.time, hud.text("old"), scene.find("Main"), got.place, math.type(got.list[3]), got.lives)
          store.set("runs", store.get("runs", 0) + 1)
          wait(0.1)
          if store.get("runs") == 1 then game.restart() end
          if store.get("runs") == 2 then got.lives = 2 game.restart(got) end
        end)");
    open(R"(function start()
              hud.show("old", "text")
              game.paused = true
              game.load("two.gloam", {lives = 3, place = vec(1, 2, 3), list = {1, 2, 3}})
            end)");
    run(1);
    const auto with = [](const char* lives) {
        return AllOf(HasSubstr("two.gloam 0.0 nil nil vec(1"), testing::EndsWith(std::string("integer ") + lives));
    };
    EXPECT_THAT(printed, ElementsAre(with("3"), with("3"), with("2")));
    EXPECT_FALSE(game->is_paused());
}

TEST_F(Flow, ALevelThatRestartsAtOnceTakesOneStepEachTime) {
    open("function start() print('start') game.restart() end");
    run(0.5, 2);
    EXPECT_EQ(printed.size(), 31U);
}

TEST_F(Flow, NoPathLeadsOutOfTheProject) {
    const ScratchFolder other;
    other.write("level.gloam", R"({"format": "gloam level", "version": 1})");
    std::filesystem::create_directory_symlink(other.path(), folder / "link");
    check("for _, path in ipairs{'../x.gloam', 'link/level.gloam', '" + (other / "level.gloam").string() + R"('} do
             fails("outside the project", game.load, path)
             fails("outside the project", sound.play, path)
             fails("outside the project", hud.image, "a", path)
             fails("outside the project", hud.show, "a", "b", {font = path})
             fails("outside the project", menu.open, {menu.image(path)})
           end
           fails("none.gloam: cannot read", game.load, "none.gloam")
           fails("a function is not allowed", game.load, "main.gloam", {f = print}))");
}

TEST_F(Flow, WhatAScriptMovesIsDrawnBetweenStepsAndTheScriptNeverSeesThat) {
    open(R"(local steps = 0
            function update(self)
              assert(self.entity.position.x == steps)
              steps = steps + 1
              self.entity.position = vec(steps, 0, 0)
              if steps == 6 then scene.find("Put").position = vec(1, 0, 0) end
            end)",
         R"({"id": 2, "name": "Put"})");
    run(5.0 / 60);
    for (int frame = 1; frame <= 8; ++frame) {
        game->update({.seconds = 1.0 / 240});
        EXPECT_NEAR(game->scene().find("Main").transform().position.x, 5 + (frame / 4.0), 1e-9);
        EXPECT_EQ(game->scene().find("Put").transform().position.x, 1);
    }
}

class Store : public Playing {
public:
    /// Plays a `start` with a store that is kept, and closes the game.
    void visit(const std::string& body, const std::string& identity = R"({"name": "mine"})") {
        begin(body, identity);
        run(0.1);
        game.reset();
    }

    void begin(const std::string& body, const std::string& identity = R"({"name": "mine"})") {
        open("function start() " + body + " end", "", R"("game": )" + identity);
        game.emplace(engine, folder / "main.gloam", GameSettings{.stores_folder = stores.path()});
    }

    [[nodiscard]] std::vector<std::string> files() const {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(stores.path())) {
            names.push_back(entry.path().lexically_relative(stores.path()).string());
        }
        std::ranges::sort(names);
        return names;
    }

    ScratchFolder stores;
};

TEST_F(Store, ValuesComeBackAsTheyWentInTheNextRun) {
    visit(
        R"(store.set("../../save", {at = vec(1, 0.1, 3), list = {1, 2, 3}, big = 1 << 62, third = 1 / 3, name = "Zoë"})
             store.set("gone", 1) store.set("gone", nil) store.set("/no", false))");
    EXPECT_THAT(files(), ElementsAre("mine", "mine/store.json"));
    visit(R"(local save = store.get("../../save")
             print(save.at == vec(1, 0.1, 3), type(save.list), save.big == 1 << 62, save.third == 1 / 3, save.name)
             print(store.get("gone", 7), store.get("/no", 7), table.concat(store.keys(), " ")))");
    EXPECT_THAT(printed, ElementsAre("true table true true Zoë", "7 false ../../save /no"));
    visit("print(#store.keys())", R"({"name": "theirs"})");
    EXPECT_THAT(printed, ElementsAre("0"));
}

TEST_F(Store, ANameCannotLeadOutOfTheFolder) {
    for (const std::string name : {"..", "../x", "/tmp", "a/b", "a\\\\b", "."}) {
        EXPECT_THAT([&] { visit("", R"({"name": ")" + name + "\"}"); }, ThrowsMessage<Error>(HasSubstr("game: name:")));
    }
    visit("store.set('a', 1) print(game.title)", R"({"title": "../The Big/Game!"})");
    EXPECT_THAT(printed, ElementsAre("../The Big/Game!"));
    EXPECT_THAT(files(), ElementsAre("the-big-game", "the-big-game/store.json"));
}

TEST_F(Store, ItIsCappedAndARefusalChangesNothing) {
    visit(R"(local count, text = 0, ("x"):rep(4096)
             while pcall(store.set, "key" .. count, text) do count = count + 1 end
             print(count // 10, select(2, pcall(store.set, "key0", {text, text})), #store.get("key0"))
             store.set("key1", nil)
             print(select(2, pcall(store.set, "bytes", "\xff")))
             store.set("new", text))");
    EXPECT_THAT(printed,
                ElementsAre(AllOf(testing::StartsWith("102 "), HasSubstr("the store is full: it may hold 4 MiB 4096")),
                            HasSubstr("must be UTF-8")));
    EXPECT_LT(std::filesystem::file_size(stores / "mine/store.json"), (4U << 20U) + 64);
}

TEST_F(Store, ADamagedFileWarnsAndIsKept) {
    visit("store.set('a', 1)");
    const std::string whole = stores.read("mine/store.json");
    for (const std::string& damaged : {whole.substr(0, 30), std::string("[]"), std::string()}) {
        stores.write("mine/store.json", damaged);
        visit("print(store.get('a')) store.set('a', 2)");
        EXPECT_THAT(printed, ElementsAre("nil"));
        EXPECT_THAT(take_warnings(), ElementsAre(AllOf(HasSubstr("store.json: "), HasSubstr("kept as store.damaged"))));
    }
    EXPECT_EQ(stores.read("mine/store.damaged.json"), whole.substr(0, 30));
    EXPECT_EQ(stores.read("mine/store.damaged-2.json"), "[]");

    const std::string newer = R"({"format": "gloam store", "version": 2})";
    stores.write("mine/store.json", newer);
    visit("store.set('a', 3)");
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("a newer Gloam")));
    EXPECT_EQ(stores.read("mine/store.json"), newer);
}

TEST_F(Store, AGameOfTheSameNameLeavesABackupAndItsOptionsAreOnlyData) {
    visit("store.set('a', 1)");
    const std::string mine = stores.read("mine/store.json");
    visit("store.set('a', nil) store.set('gloam.options', {master_volume = 1e9, look_speed = 0, quality = {}})");
    EXPECT_EQ(stores.read("mine/store.previous.json"), mine);
    visit("print(sound.volume('master'), scene.settings.quality, input.bindings('look_x')[2])");
    EXPECT_THAT(printed, ElementsAre("1.0 high right_stick_x*40"));
}

TEST_F(Store, RecordingsAndReplaysStartEmptyAndKeepNothing) {
    visit("store.set('a', 1) store.set('gloam.options', {master_volume = 0.5, quality = 'low'})");
    const std::string kept = stores.read("mine/store.json");
    const std::string body = "print(store.get('a'), sound.volume('master'), scene.settings.quality)";
    for (const bool records : {true, false}) {
        begin(body + "store.set('a', 2)");
        records ? game->record() : game->replay({.steps = 5});
        run(2);
        game.reset();
        EXPECT_THAT(printed, ElementsAre("nil 1.0 high"));
    }
    visit(body);
    EXPECT_THAT(printed, ElementsAre("1 0.5 low"));
    EXPECT_EQ(stores.read("mine/store.json"), kept);
}

} // namespace
} // namespace gloam::test
