#include "editor/at_work.h"
#include "editor/edits.h"
#include "editor/unseen_user.h"
#include "level/storage.h"

#include <imgui_internal.h>
#include <sys/resource.h>

#include <array>
#include <cmath>
#include <csignal>
#include <random>
#include <set>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;

class Sessions : public AtWork {
public:
    void add_box() { editor::place_thing(bench(), editor::thing_of_kind("mesh"), {}); }
    std::size_t count() { return bench().document().records().size(); }
    std::string question() { return session->dialog ? session->dialog->title : ""; }
    void pause() {
        for (int second = 0; second < 4; ++second) {
            session->update(1, false);
        }
        session->finish_autosave();
    }
};

/// No file can grow, for its lifetime.
class FullDisk {
public:
    FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &old_);
        const rlimit none{0, old_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &none);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &old_);
        std::signal(SIGXFSZ, handler_);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    void (*handler_)(int);
    rlimit old_{};
};

TEST_F(Sessions, WorkIsOfferedAgainAfterACrash) {
    open("");
    add_box();
    pause();
    reopen();
    EXPECT_THAT(question(), HasSubstr("Recover"));
    pause();
    session->quit();
    reopen();
    ASSERT_THAT(question(), HasSubstr("Recover")) << "an offer that was not answered stands";
    session->answer(0);
    EXPECT_EQ(count(), 1U);
    EXPECT_EQ(session->title(), "*main.gloam - Gloam");
    EXPECT_TRUE(session->save());
    reopen();
    EXPECT_EQ(question(), "");
}

TEST_F(Sessions, WorkThatWasTurnedDownCanStillBeRestored) {
    open("");
    add_box();
    pause();
    reopen();
    session->answer(1);
    reopen();
    EXPECT_EQ(question(), "");
    session->restore(level::discarded_of(path));
    EXPECT_EQ(count(), 1U);
}

TEST_F(Sessions, WhatAnotherProgramWroteIsNotReplacedUnasked) {
    open("");
    add_box();
    write("{}, {}, {}");
    EXPECT_FALSE(session->save());
    EXPECT_THAT(question(), HasSubstr("changed on the disk"));
    session->answer(1);
    EXPECT_TRUE(session->save());
    EXPECT_EQ(folder.read("main.gloam.~1~"), level_text("{}, {}, {}"));

    add_box();
    write("{}, {}, {}, {}");
    for (int frame = 0; frame < 10'000'000 && !session->dialog; ++frame) {
        session->update(1, false);
    }
    session->answer(0);
    EXPECT_EQ(count(), 4U);
    session->restore(level::discarded_of(path));
    EXPECT_EQ(count(), 2U);
}

TEST_F(Sessions, SavingAsAnotherLevelLeavesTheFirst) {
    open("");
    add_box();
    session->save_as("second");
    EXPECT_EQ(session->title(), "second.gloam - Gloam");
    EXPECT_EQ(count(), 1U);
    EXPECT_THROW(session->save_as("main"), Error);
    EXPECT_EQ(folder.read("main.gloam"), level_text(""));
}

TEST_F(Sessions, QuittingWithChangesAsksFirst) {
    open("");
    add_box();
    pause();
    session->quit();
    session->answer(2);
    EXPECT_FALSE(session->has_quit());
    session->quit();
    session->answer(1);
    pause();
    EXPECT_TRUE(session->has_quit());
    reopen();
    EXPECT_EQ(question(), "");
    EXPECT_EQ(count(), 0U);
}

TEST_F(Sessions, AFullDiskIsReportedAndKeepsTheEditorOpen) {
    open("");
    const std::string old = folder.read("main.gloam");
    add_box();
    std::vector<std::string> questions;
    {
        const FullDisk full;
        pause();
        questions.push_back(question());
        session->quit();
        session->answer(0);
        questions.push_back(question());
    }
    EXPECT_THAT(questions, ElementsAre("Autosave failed", "The level was not saved"));
    EXPECT_FALSE(session->has_quit());
    EXPECT_EQ(folder.read("main.gloam"), old);
    session->answer(0);
    EXPECT_THAT(folder.read("main.gloam"), HasSubstr("Box"));
}

TEST_F(Sessions, ADamagedLevelOpensAsItsNewestBackup) {
    open("");
    for (int save = 0; save < 2; ++save) {
        add_box();
        session->save();
    }
    folder.write("main.gloam", "{\"format\": ");
    reopen();
    EXPECT_THAT(question(), HasSubstr("damaged"));
    EXPECT_EQ(count(), 1U);
    session->answer(0);
    EXPECT_THAT(question(), HasSubstr("damaged"));
    write("{}, {}, {}");
    session->answer(0);
    EXPECT_EQ(count(), 3U) << "once it is mended";

    folder.write("main.gloam", R"({"format": "gloam level", "version": 2})");
    EXPECT_THROW(reopen(), Error) << "a newer level is not a damaged one";
}

TEST_F(Sessions, AModelIsCopiedInAndFollowsItsFile) {
    open("");
    const ScratchFolder elsewhere;
    write_model("0", R"({"name": "Old"})");
    elsewhere.write("house.gltf", folder.read("house.gltf"));
    editor::place_thing(bench(), editor::import_file(bench(), elsewhere / "house.gltf"), {});
    EXPECT_EQ(record(1).at("model").at("file"), "assets/house.gltf");
    const auto until = [this](const std::function<bool()>& is_done) {
        for (int frame = 0; frame < 10'000'000 && !is_done(); ++frame) {
            session->update(1, false);
        }
        return is_done();
    };
    EXPECT_TRUE(until([this] { return session->things().front().name == "house"; }));
    write_model("0", R"({"name": "Newer"})");
    folder.write("assets/house.gltf", folder.read("house.gltf"));
    EXPECT_TRUE(until([this] { return static_cast<bool>(bench().stage().scene().find("Newer")); }));
}

TEST_F(Sessions, TheInspectorHearsOfAScriptThatIsNewerThanTheLastLookAtTheFolder) {
    open("");
    const std::uint64_t generation = session->generation();
    folder.write("module.lua", "return {}");
    for (int frame = 0; frame < 10'000'000 && session->things().front().name != "module"; ++frame) {
        session->update(1, false);
    }
    EXPECT_GT(session->generation(), generation);
}

TEST_F(Sessions, KeysAddMoveRenameAndPlay) {
    open("");
    UnseenUser user(*session);
    user.move(user.in_window(pixel({2, 0, 1})));
    user.tap(ImGuiMod_Shift | ImGuiKey_A);
    user.type("crat");
    user.tap(ImGuiKey_Enter);
    ASSERT_EQ(count(), 1U);
    EXPECT_THAT(position(1), is_at(2, 0.4, 1, 0.1));
    user.tap(ImGuiKey_G);
    user.tap(ImGuiKey_Y);
    user.type("2.5");
    user.tap(ImGuiKey_Enter);
    EXPECT_THAT(position(1), is_at(2, 2.9, 1, 0.1));
    user.tap(ImGuiKey_F2);
    user.wait();
    user.wait();
    user.type("Cargo");
    user.tap(ImGuiKey_Enter);
    EXPECT_EQ(record(1).at("name"), "Cargo");

    const std::string before = bench().document().text();
    user.tap(ImGuiKey_F5);
    ASSERT_TRUE(session->game);
    session->game->update({.seconds = 0.25});
    EXPECT_LT(session->game->scene().find("Cargo").transform().position.y, 2.8);
    user.tap(ImGuiKey_Delete);
    user.tap(ImGuiKey_F5);
    EXPECT_FALSE(session->game);
    EXPECT_EQ(bench().document().text(), before);
    EXPECT_THAT(position(1), is_at(2, 2.9, 1, 0.1));
}

/// The heights, in whole metres, at which a navigation surface is drawn over a point.
std::set<long> surface_over(const Scene& scene, double x, double z) {
    std::set<long> heights;
    for (const Entity& entity : scene.entities()) {
        const std::optional drawn = entity.get<MeshInstance>();
        const std::optional contact = editor::meet({{x, 20, z}, {0, -1, 0}}, entity, 100);
        if (contact && drawn && drawn->material.data().name == "navigation") {
            heights.insert(std::lround(20 - contact->distance));
        }
    }
    return heights;
}

TEST_F(Sessions, TheNavigationSurfaceIsDrawnAndFollowsEdits) {
    open(R"({"mesh": {"shape": "floor", "size": [10, 0.2, 10]}, "collider": {"fits": true}},
            {"position": [2, 0.5, 2], "collider": {"size": [2, 1, 2]}, "body": {"type": "kinematic"}})");
    const std::string text = bench().document().text();
    UnseenUser user(*session);
    const auto drawn_over = [&](double x, double z) {
        for (int frame = 0; frame < 10; ++frame) {
            user.wait();
        }
        return surface_over(bench().stage().scene(), x, z);
    };
    EXPECT_THAT(drawn_over(-2, 2), IsEmpty());
    user.tap(ImGuiKey_N);
    EXPECT_THAT(drawn_over(-2, 2), ElementsAre(0));
    EXPECT_THAT(drawn_over(2, 2), ElementsAre(1));
    EXPECT_THAT(drawn_over(0.9, 2), IsEmpty()) << "a walker keeps its radius from the box";
    EXPECT_EQ(bench().document().text(), text);

    bench().level().set(2, editor::Place("/position"), Json{-2, 0.5, 2});
    EXPECT_THAT(drawn_over(-2, 2), ElementsAre(1));
    EXPECT_THAT(drawn_over(2, 2), ElementsAre(0));
    session->reload_assets();
    EXPECT_THAT(drawn_over(2, 2), ElementsAre(0));

    session->play();
    EXPECT_THAT(surface_over(session->game->scene(), 2, 2), IsEmpty());
    session->stop();
    user.tap(ImGuiKey_N);
    EXPECT_THAT(drawn_over(2, 2), IsEmpty());
}

TEST_F(Sessions, APressCountsInTheFrameInWhichTheCursorArrives) {
    open(R"({"position": [0, 0.5, 0], "mesh": {}})");
    UnseenUser user(*session);
    const auto jump_and_press = [&](const glm::dvec2& place, ImGuiMouseButton button) {
        user.move({5, 500});
        UnseenUser::io().AddMousePosEvent(static_cast<float>(place.x), static_cast<float>(place.y));
        user.hold(true, button);
    };
    jump_and_press(user.in_window(pixel({0, 0.5, 0})), ImGuiMouseButton_Left);
    user.hold(false);
    EXPECT_THAT(selected(), ElementsAre(1));

    user.click(user.in_window({28, 94}));
    EXPECT_EQ(session->select.gizmo, editor::Motion::turn);
    EXPECT_THAT(selected(), ElementsAre(1)) << "a button hides the picture behind it";

    const Camera before = session->navigator.camera();
    jump_and_press({700, 400}, ImGuiMouseButton_Right);
    user.tap(ImGuiKey_W);
    user.hold(false, ImGuiMouseButton_Right);
    const glm::dvec3 flown = before.eye + (glm::normalize(before.target - before.eye) * 0.6);
    EXPECT_THAT(session->navigator.camera().eye, is_at(flown.x, flown.y, flown.z));
    EXPECT_EQ(session->select.gizmo, editor::Motion::turn);
}

TEST_F(Sessions, AnAssetIsDraggedIntoThePictureAndSavedWhileItsNameIsTyped) {
    open("");
    UnseenUser user(*session);
    user.drag({290, 760}, user.in_window(pixel({2, 0, 1})));
    ASSERT_EQ(count(), 1U);
    EXPECT_THAT(position(1), is_at(2, 0.5, 1, 0.1));
    user.tap(ImGuiKey_F2);
    user.wait();
    user.wait();
    user.type("Cargo");
    user.tap(ctrl | ImGuiKey_S);
    EXPECT_THAT(folder.read("main.gloam"), HasSubstr("Cargo"));
}

void act_at_random(UnseenUser& user, std::mt19937& random) {
    constexpr auto keys =
        std::to_array<ImGuiKeyChord>({ImGuiKey_W,        ImGuiKey_E,         ImGuiKey_T,
                                      ImGuiKey_B,        ImGuiKey_V,         ImGuiKey_G,
                                      ImGuiKey_R,        ImGuiKey_S,         ImGuiKey_X,
                                      ImGuiKey_1,        ImGuiKey_3,         ImGuiKey_5,
                                      ImGuiKey_6,        ImGuiKey_7,         ImGuiKey_Enter,
                                      ImGuiKey_Escape,   ImGuiKey_F2,        ImGuiKey_End,
                                      ImGuiKey_A,        ImGuiKey_DownArrow, ImGuiMod_Shift | ImGuiKey_A,
                                      ctrl | ImGuiKey_C, ctrl | ImGuiKey_V,  ctrl | ImGuiKey_D,
                                      ctrl | ImGuiKey_G, ctrl | ImGuiKey_P,  ctrl | ImGuiKey_Z,
                                      ctrl | ImGuiKey_Y});
    // Below the menus, which could open another level.
    const auto anywhere = [&] {
        return glm::dvec2{random() % 1440, 40 + (random() % (random() % 2 == 0 ? 400 : 860))};
    };
    const glm::dvec2 place = anywhere();
    const auto choice = random() % 10;
    if (choice < 4) {
        user.tap(keys.at(random() % keys.size()));
    } else if (choice < 7) {
        user.click(place);
    } else if (choice < 9) {
        user.drag(place, choice == 7 ? anywhere() : place + 40.0);
    } else {
        user.type(random() % 2 == 0 ? "3" : "e");
    }
}

TEST_F(Sessions, AdjustedSettingsActAndAreNotSaved) {
    write(R"({"name": "Ball", "collider": {}, "body": {}})", R"("settings": {"day.rate": 5},)");
    session.emplace(engine, path, journal, [](Settings& settings) {
        settings.day.rate = 60;
        settings.physics.paused = false;
        settings.physics.gravity = {0, 10, 0};
    });
    bench().step("Set the time of day", [&] { editor::set_hour(bench(), 9); });
    EXPECT_EQ(bench().stage().scene().settings().day.rate, 60);
    bench().stage().scene().update(0.1);
    EXPECT_THAT(position(1), is_at(0, 0, 0));

    session->play();
    session->game->update({.seconds = 1});
    EXPECT_NEAR(session->game->scene().find("Ball").transform().position.y, 5, 0.2);
    ASSERT_TRUE(session->save());
    EXPECT_EQ(Json::parse(folder.read("main.gloam")).at("settings"), Json({{"day.hour", 9}, {"day.rate", 5}}));
}

TEST_F(Sessions, EveryToolsOptionsFitANarrowWindow) {
    open(R"({"terrain": {"heights": "ground", "layers": [{}]}})", R"("grids": {"ground": {"columns": 9, "rows": 9}},)");
    UnseenUser user(*session);
    UnseenUser::io().DisplaySize = {900, 600};
    session->brush.mode = editor::BrushMode::layer;
    for (const editor::Tool tool : {editor::Tool::select, editor::Tool::build, editor::Tool::brush}) {
        session->use(tool);
        user.wait();
        const ImGuiWindow* bar = ImGui::FindWindowByName("options");
        EXPECT_LE(bar->DC.CursorMaxPos.x, bar->Pos.x + bar->Size.x) << static_cast<int>(tool);
    }
}

TEST_F(Sessions, WhateverAUserDoesCanBeUndone) {
    write_model("0", R"({"name": "House", "children": [1]}, {"name": "Door"})");
    open(R"({"model": "house.gltf"}, {"mesh": {"material": "red"}}, {"position": [2, 2, 0], "spot_light": {}},
            {"position": [-16, 0, -16], "terrain": {"heights": "ground", "layers": [{}, {"material": "red"}]}})",
         R"("materials": {"red": {"base_color": [1, 0, 0]}}, "grids": {"ground": {"columns": 33, "rows": 33}},)");
    const level::Source& source = bench().stage().scope().source();
    const std::string first = level::store_grids(source);
    UnseenUser user(*session);
    std::mt19937 random(static_cast<unsigned>(GTEST_FLAG_GET(random_seed))); // 0 unless it is given
    for (int action = 0; action < 600; ++action) {
        act_at_random(user, random);
        ASSERT_EQ(ImGui::GetCurrentContext()->ErrorCountCurrentFrame, 0) << action;
    }
    session->cancel_drag();
    session->rescue();
    EXPECT_EQ(level::find_recovery(path), level::store_grids(source)) << "the autosave has followed it all";
    int steps = 0;
    for (; bench().level().undo(); ++steps) {
    }
    EXPECT_GT(steps, 10);
    EXPECT_EQ(level::store_grids(source), first);
}

} // namespace
} // namespace gloam::test
