#pragma once

#include "platform/events.h"

#include <array>
#include <vector>

struct GLFWgamepadstate;

namespace gloam::platform {

/// All gamepads as one, in the order and the ranges of `Button` and `Axis`.
struct Gamepad {
    std::array<bool, 15> buttons{};
    std::array<double, 6> axes{};

    /// Of each axis, the one that is pushed farther counts.
    void include(const GLFWgamepadstate& pad);
};

/// Those that are plugged in now. GLFW must be running.
Gamepad read_gamepads();
void add_changes(const Gamepad& before, const Gamepad& now, std::vector<Event>& events);

} // namespace gloam::platform
