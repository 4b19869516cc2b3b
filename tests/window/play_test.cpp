#include "window/on_screen.h"

namespace gloam::test {
namespace {

using PlayInWindow = OnDesktop;

TEST_F(PlayInWindow, ShowsTheHudAndRecordsWhatReplaysAlike) {
    const ScratchFolder folder;
    folder.write("main.gloam", R"({"format": "gloam level", "version": 1, "game": {"title": "A Mark"},
        "settings": {"debug.view": "base_color", "shadows.enabled": false, "gi.mode": "off"},
        "entities": [{"id": 1, "player": {}, "script": "main.lua"}]})");
    folder.write("main.lua", R"(input.bind("use", "e")
        function start() hud.show("mark", "|", {anchor = "center", size = 720, color = {0, 1, 0}}) end
        function update()
          if input.pressed("use") then print(scene.time, player.aim) game.quit() end
        end)");
    Process window({GLOAM_PROGRAM, "play", folder.path(), "--device=cpu", "--validate", "--size=160x120", "--record",
                    folder / "run.txt"});
    ASSERT_TRUE(eventually([&] {
        const xcb_window_t id = desktop->find("A Mark");
        return window.status() || (id != 0 && desktop->screenshot(id).at(80, 60) == glm::u8vec4(0, 255, 0, 255));
    }));
    ASSERT_FALSE(window.status()) << window.err();
    desktop->move_cursor(80, 60);
    desktop->move_mouse(30, 0);
    desktop->tap('e');
    ASSERT_TRUE(eventually([&] { return window.status().has_value(); }));
    EXPECT_EQ(window.status(), 0);
    EXPECT_THAT(window.err(), testing::HasSubstr("main.lua:4: "));

    Process replay({GLOAM_PROGRAM, "play", folder.path(), "--headless", "--strict", "--replay", folder / "run.txt"});
    ASSERT_TRUE(eventually([&] { return replay.status().has_value(); }));
    EXPECT_EQ(replay.err(), window.err());
}

} // namespace
} // namespace gloam::test
