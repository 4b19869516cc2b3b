#include "window/on_screen.h"

#include <algorithm>
#include <cstdlib>

namespace gloam::test {
namespace {

using testing::HasSubstr;

/// Runs `gloam edit` as its user. Events wait in the editor's queue, so only results need waiting for.
class LevelEditor : public OnDesktop {
public:
    void start() {
        // Nothing that differs from frame to frame.
        program.emplace(std::vector<std::string>{
            GLOAM_PROGRAM, "edit", folder.path(), "--device=cpu", "--validate", "--strict", "--size=480x360",
            "--set=quality=low", "--set=gi.mode=off", "--set=shadows.resolution=256", "--set=shadows.atlas=256",
            "--set=post.anti_aliasing=none", "--set=post.exposure=14", "--set=post.dither=false",
            "--set=post.bloom.enabled=false", "--set=post.flare.enabled=false"});
        ASSERT_TRUE(has_title("main.gloam - Gloam"));
        // Keys count once the first frame has been laid out.
        ASSERT_TRUE(
            while_running([&] { return desktop->screenshot(id).at(2, 2) == glm::u8vec4(0x14, 0x16, 0x1d, 255); }));
        desktop->move_cursor(240, 200);
        chord(Desktop::control, ' ');
    }

    testing::AssertionResult while_running(const std::function<bool()>& condition) {
        if (eventually([&] { return program->status() || condition(); }) && !program->status()) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << program->err();
    }

    testing::AssertionResult has_title(std::string_view title) {
        return while_running([&] { return (id = desktop->find(title)) != 0; });
    }

    void chord(xcb_keysym_t modifier, xcb_keysym_t key) const {
        desktop->set_key(modifier, true);
        desktop->tap(key);
        desktop->set_key(modifier, false);
    }

    void drag(glm::ivec2 from, glm::ivec2 to) const {
        desktop->move_cursor(from.x, from.y);
        desktop->set_button(Desktop::left, true);
        desktop->move_cursor(to.x, to.y);
        desktop->set_button(Desktop::left, false);
    }

    void add(std::string_view name) const {
        chord(Desktop::shift, 'a');
        std::ranges::for_each(name, [this](char letter) { desktop->tap(static_cast<xcb_keysym_t>(letter)); });
        desktop->tap(Desktop::enter);
    }

    /// The text of the file, once all before this has been done.
    std::string save() {
        const std::string before = folder.read("main.gloam");
        chord(Desktop::control, 's');
        EXPECT_TRUE(while_running([&] { return folder.read("main.gloam") != before; }));
        return folder.read("main.gloam");
    }

    /// Returns the first frame after that. The screen lags behind the title, so the game's border tells when.
    Image play_and_stop() {
        Image shot;
        for (const bool plays : {true, false}) {
            desktop->tap(Desktop::f5);
            EXPECT_TRUE(while_running([&] {
                shot = desktop->screenshot(id);
                return (shot.at(0, 200) == glm::u8vec4(0xf5, 0xad, 0x59, 255)) == plays;
            }));
        }
        return shot;
    }

    /// The rows between the bars, with the whole level in view.
    std::vector<glm::u8vec4> picture(const char* name) {
        desktop->tap('w');
        desktop->tap(Desktop::escape);
        desktop->tap(Desktop::home);
        desktop->move_cursor(300, 320);
        const Image shot = play_and_stop();
        if (const char* place = std::getenv("GLOAM_SCREENSHOTS")) {
            save_image(std::filesystem::path(place) / name, shot);
        }
        return {&shot.at(0, 80), &shot.at(0, 330)};
    }

    int exit_status() {
        eventually([&] { return program->status().has_value(); });
        return program->status().value_or(-1);
    }

    ScratchFolder folder;
    ScratchFolder preferences;
    std::optional<Process> program;
    xcb_window_t id = 0;

protected:
    void SetUp() override {
        OnDesktop::SetUp();
        setenv("XDG_CACHE_HOME", GLOAM_TEST_CACHE, 1);
        setenv("XDG_CONFIG_HOME", preferences.path().c_str(), 1);
    }
};

TEST_F(LevelEditor, ALevelIsBuiltPlayedSavedAndOpenedAgain) {
    folder.write("main.gloam",
                 R"({"format": "gloam level", "version": 1, "grids": {"ground": {"columns": 33, "rows": 33}},
        "entities": [{"position": [-16, 0, -16], "terrain": {"heights": "ground"}}]})");
    ASSERT_NO_FATAL_FAILURE(start());
    desktop->tap('b');
    drag({200, 220}, {290, 225});
    desktop->move_cursor(240, 215);
    add("lamp");
    const std::string room = save();
    EXPECT_THAT(room, HasSubstr("\"wall\""));
    EXPECT_THAT(room, HasSubstr("\"floor\""));
    EXPECT_THAT(room, HasSubstr("\"point_light\""));

    desktop->tap('v');
    drag({100, 230}, {140, 250});
    const std::string sculpted = save();
    EXPECT_THAT(sculpted, HasSubstr("\"edited\""));
    chord(Desktop::control, 'z');
    EXPECT_EQ(save(), room);
    chord(Desktop::control, 'y');
    play_and_stop();
    EXPECT_EQ(save(), sculpted);
    const std::vector<glm::u8vec4> before = picture("saved.png");

    // A change that is given up on quitting.
    add("box");
    ASSERT_TRUE(has_title("*main.gloam - Gloam"));
    chord(Desktop::control, 'q');
    desktop->tap('d');
    ASSERT_EQ(exit_status(), 0) << program->err();

    ASSERT_NO_FATAL_FAILURE(start());
    EXPECT_TRUE(picture("reopened.png") == before);
    desktop->ask_to_close(id);
    EXPECT_EQ(exit_status(), 0);
    EXPECT_EQ(program->err(), "");
    EXPECT_EQ(folder.read("main.gloam"), sculpted);
}

} // namespace
} // namespace gloam::test
