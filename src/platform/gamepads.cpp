#include "platform/gamepads.h"

#include <GLFW/glfw3.h>

#include <cmath>

namespace gloam::platform {

void Gamepad::include(const GLFWgamepadstate& pad) {
    for (std::size_t index = 0; index < buttons.size(); ++index) {
        buttons[index] = buttons[index] || pad.buttons[index] == GLFW_PRESS;
    }
    // GLFW's sticks point downward, and its triggers rest at -1.
    const std::array<double, 6> values{pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X],
                                       -pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y],
                                       pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X],
                                       -pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y],
                                       (pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] + 1) / 2,
                                       (pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] + 1) / 2};
    for (std::size_t index = 0; index < axes.size(); ++index) {
        axes[index] = std::abs(values[index]) > std::abs(axes[index]) ? values[index] : axes[index];
    }
}

Gamepad read_gamepads() {
    Gamepad all;
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        if (GLFWgamepadstate pad{}; glfwGetGamepadState(joystick, &pad) == GLFW_TRUE) {
            all.include(pad);
        }
    }
    return all;
}

void add_changes(const Gamepad& before, const Gamepad& now, std::vector<Event>& events) {
    for (std::size_t index = 0; index < now.buttons.size(); ++index) {
        if (now.buttons[index] != before.buttons[index]) {
            const auto button = static_cast<Button>(static_cast<std::size_t>(Button::pad_south) + index);
            events.emplace_back(ButtonEvent{button, now.buttons[index]});
        }
    }
    for (std::size_t index = 0; index < now.axes.size(); ++index) {
        if (now.axes[index] != before.axes[index]) {
            const auto axis = static_cast<Axis>(static_cast<std::size_t>(Axis::left_stick_x) + index);
            events.emplace_back(AxisEvent{axis, now.axes[index]});
        }
    }
}

} // namespace gloam::platform
