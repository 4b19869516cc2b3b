#include "window/on_screen.h"

#include <cstdlib>

namespace gloam::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Windows : public OnScreen {
public:
    /// What the window should show.
    Image expected(Size size) {
        Renderer renderer = engine().create_renderer({.size = size});
        renderer.draw(scene, camera);
        return renderer.picture();
    }
};

/// Sets `DISPLAY` for its lifetime.
class DisplayVariable {
public:
    explicit DisplayVariable(const char* value) {
        const char* old = std::getenv("DISPLAY");
        old_ = old != nullptr ? old : "";
        setenv("DISPLAY", value, 1);
        unsetenv("WAYLAND_DISPLAY");
    }
    ~DisplayVariable() { setenv("DISPLAY", old_.c_str(), 1); }
    DisplayVariable(const DisplayVariable&) = delete;
    DisplayVariable& operator=(const DisplayVariable&) = delete;

private:
    std::string old_;
};

void open_window(const EngineSettings& engine, const WindowSettings& window = {}) {
    Engine(engine).open_window(window).close();
}

TEST(OpeningAWindow, WithNoDisplayIsOneClearError) {
    const DisplayVariable none("");
    EXPECT_THAT([] { open_window({}); }, ThrowsMessage<SystemError>(HasSubstr("there is no display")));
}

TEST(OpeningAWindow, OnAMalformedDisplayNamesIt) {
    const DisplayVariable malformed("nonsense");
    EXPECT_THAT([] { open_window({}); }, ThrowsMessage<SystemError>(HasSubstr("nonsense")));
}

TEST(OpeningAWindow, WithNoAreaIsRefused) {
    EXPECT_THAT([] { open_window({}, {.size = {120, 0}}); }, ThrowsMessage<Error>(HasSubstr("120x0")));
}

TEST_F(Windows, TurnACapturedMouseIntoMovementWithNoCursor) {
    open({160, 120});
    desktop->move_cursor(20, 20);
    settle();
    window->set_mouse_captured(true);
    // Capturing moves the system's cursor, which is no movement of the mouse.
    glm::dvec2 moved{0};
    const auto gather = [&](const Frame& frame) {
        moved += glm::dvec2(frame.input.axis(Axis::mouse_x), frame.input.axis(Axis::mouse_y));
        return moved != glm::dvec2(0);
    };
    EXPECT_FALSE(gather(step()) || gather(step()));
    desktop->move_mouse(300, 7);
    ASSERT_TRUE(until(gather));
    EXPECT_EQ(moved, glm::dvec2(300, -7));
    EXPECT_EQ(step().input.cursor(), glm::dvec2(20, 20));

    window->set_mouse_captured(false);
    desktop->move_cursor(50, 60);
    EXPECT_TRUE(until([](const Frame& frame) { return frame.input.cursor() == glm::dvec2(50, 60); }));
}

TEST_F(Windows, NeedAUsableDevice) {
    setenv("VK_DRIVER_FILES", "no-such-driver.json", 1);
    EXPECT_THAT([] { open_window({}); }, ThrowsMessage<SystemError>(HasSubstr("no usable Vulkan")));
    unsetenv("VK_DRIVER_FILES");
    EXPECT_EQ(desktop->find("Gloam"), 0);
}

TEST_F(Windows, ShowTheSameBytesAsARenderer) {
    open({96, 64});
    EXPECT_TRUE(screenshot() == expected({96, 64}));
    EXPECT_EQ(window->stats().triangles, 12);
    EXPECT_THAT(window->stats().passes, testing::Contains(testing::Field(&PassTime::name, "present")));
}

TEST_F(Windows, WorkWithThePackagedDriverAlone) {
    setenv("VK_LOADER_DRIVERS_DISABLE", "*.json", 1);
    window = Engine({.device = "cpu", .cache_folder = GLOAM_TEST_CACHE}).open_window({.size = {32, 32}});
    unsetenv("VK_LOADER_DRIVERS_DISABLE");
    EXPECT_NE(desktop->find("Gloam"), 0);
}

TEST_F(Windows, FollowTheirSize) {
    open({96, 64});
    for (const Size size : {Size{131, 77}, Size{120, 1}, Size{1, 1}, Size{40, 90}}) {
        desktop->place(id, 0, size);
        ASSERT_TRUE(until([&](const Frame& frame) { return frame.size == size; }));
        EXPECT_TRUE(screenshot() == expected(size)) << size.width << 'x' << size.height;
    }
}

TEST_F(Windows, SurviveAResizeInTheMiddleOfEveryFrame) {
    open({96, 64});
    int width = 40;
    panels = [&] {
        window->panel({.title = "Panel"}, [](Panel& panel) { panel.text("Text"); });
        desktop->place(id, 0, {width = (width * 7 % 200) + 20, 64});
    };
    settle();
    panels = [] {};
    EXPECT_TRUE(screenshot() == expected({width, 64}));
}

TEST_F(Windows, DrawNothingWhileMinimisedAndThenResume) {
    open({96, 64});
    settle();
    desktop->set_minimised(id, true);
    scene.add(MeshInstance{.mesh = Mesh(shapes::box())}, {.position = {1, 0, 0}});
    settle();
    EXPECT_EQ(step().size, Size(96, 64));
    EXPECT_EQ(window->stats().instances, 1);

    desktop->set_minimised(id, false);
    EXPECT_TRUE(screenshot() == expected({96, 64}));
    EXPECT_EQ(window->stats().instances, 2);
}

TEST_F(Windows, KeepDrawingWhenVsyncIsSwitched) {
    open({96, 64});
    for (const bool vsync : {false, true}) {
        window->set_vsync(vsync);
        camera.eye.x += 1;
        EXPECT_TRUE(screenshot() == expected({96, 64}));
        EXPECT_EQ(window->vsync(), vsync);
    }
}

TEST_F(Windows, CarryOnAfterRefusingASetting) {
    open({96, 64});
    scene.settings().shadows.cascades = 99;
    for (int frame = 0; frame < 5; ++frame) {
        EXPECT_THAT([&] { step(); }, ThrowsMessage<Error>(HasSubstr("shadows.cascades")));
    }
    scene.settings().shadows.cascades = 1;
    EXPECT_TRUE(screenshot() == expected({96, 64}));
}

TEST_F(Windows, ReportKeysAndTheMouse) {
    open({96, 64});
    desktop->move_cursor(10, 20);
    desktop->set_key('w', true);
    EXPECT_TRUE(until([](const Frame& frame) { return frame.input.pressed(Button::w); }));
    desktop->set_key('w', false);
    EXPECT_TRUE(until([](const Frame& frame) { return frame.input.released(Button::w); }));

    desktop->set_button(Desktop::right, true);
    desktop->move_cursor(40, 15);
    desktop->set_button(Desktop::right, false);
    EXPECT_TRUE(until([](const Frame& frame) { return frame.input.drag(Button::mouse_right) == glm::dvec2(30, -5); }));

    desktop->click(Desktop::wheel_up);
    EXPECT_TRUE(until([](const Frame& frame) { return frame.input.scroll() == glm::dvec2(0, 1); }));
    EXPECT_EQ(step().input.cursor(), glm::dvec2(40, 15));
}

TEST_F(Windows, ReportADroppedFileWhateverItsName) {
    open({96, 64});
    const std::filesystem::path file = u8"/models/100% мост 橋.glb";
    desktop->drop(id, file, [&] { step(); });
    EXPECT_TRUE(until([&](const Frame& frame) { return frame.dropped_files == std::vector{file}; }));
}

TEST_F(Windows, TakeANewTitle) {
    open({96, 64});
    window->set_title("Übung %s");
    EXPECT_TRUE(eventually([&] { return desktop->find("Übung %s") == id; }));
}

TEST_F(Windows, MayStayOpenWhenAskedToClose) {
    open({96, 64});
    desktop->ask_to_close(id);
    ASSERT_TRUE(eventually([&] { return !window->next_frame(); }));
    EXPECT_TRUE(screenshot() == expected({96, 64}));
}

TEST_F(Windows, StayClosed) {
    open({96, 64});
    step();
    window->close();
    window->draw(scene, camera);
    EXPECT_FALSE(window->next_frame());
    EXPECT_FALSE(window->next_frame());
    EXPECT_TRUE(eventually([&] { return desktop->find("Test") == 0; }));
}

TEST_F(Windows, AreIndependentOfEachOther) {
    open({96, 64});
    std::optional other = engine().open_window({.title = "Other", .size = {64, 64}});
    desktop->place(desktop->find("Other"), 200, {64, 64});
    bool other_was_clicked = false;
    panels = [&] {
        window->panel({.title = "First"}, [](Panel& panel) { panel.text("One"); });
        other_was_clicked |= other->next_frame().value().input.pressed(Button::mouse_left);
        other->panel({.title = "Second"}, [](Panel& panel) { panel.text("Two"); });
        other->draw(scene, camera);
    };
    settle();
    desktop->move_cursor(2, 2);
    desktop->click(Desktop::left);
    EXPECT_TRUE(until([](const Frame& frame) { return frame.input.pressed(Button::mouse_left); }));
    EXPECT_FALSE(other_was_clicked);

    other.reset();
    panels = [] {};
    EXPECT_TRUE(screenshot() == expected({96, 64}));
}

} // namespace
} // namespace gloam::test
