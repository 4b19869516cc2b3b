#pragma once

#include <gloam/input.h>

#include <optional>

namespace gloam::platform {

/// From GLFW's codes; nothing for those that have no name here.
std::optional<Button> key_button(int key);
std::optional<Button> mouse_button(int button);

bool is_on_mouse(Button button);

inline bool is_on_gamepad(Button button) {
    return button >= Button::pad_south && button <= Button::pad_left;
}

/// It tells how far something has moved, not where it stands.
inline bool is_movement(Axis axis) {
    return axis >= Axis::mouse_x && axis <= Axis::wheel_y;
}

} // namespace gloam::platform
