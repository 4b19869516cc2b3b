#pragma once

#include "window/desktop.h"

#include <gloam/gloam.h>

#include <gmock/gmock.h>

#include <functional>
#include <optional>

namespace gloam::test {

/// Skips itself without Xvfb.
class OnDesktop : public testing::Test {
public:
    Desktop* desktop = nullptr;

protected:
    void SetUp() override;
};

/// Shows a box in a window, on the CPU. Any message from validation fails the test.
class OnScreen : public OnDesktop {
public:
    static void TearDownTestSuite(); // NOLINT(readability-identifier-naming): GoogleTest's name
    static Engine& engine();
    static Scene box_scene();

    /// Replaces the window.
    void open(Size size);
    /// Runs one frame of a program's loop, with `panels` as its user interface.
    Frame step();
    /// Runs frames until one passes the test.
    bool until(const std::function<bool(const Frame&)>& test);
    /// Runs enough frames for the panels to take in what was done, and for the result to reach the screen.
    void settle();
    Image screenshot();

    Scene scene = box_scene();
    Camera camera = scene.camera();
    std::optional<Window> window;
    xcb_window_t id = 0;
    std::function<void()> panels = [] {};
};

} // namespace gloam::test
