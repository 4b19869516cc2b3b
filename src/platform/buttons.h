#pragma once

#include <gloam/input.h>

#include <optional>

namespace gloam::platform {

/// From GLFW's codes; nothing for those that have no name here.
std::optional<Button> key_button(int key);
std::optional<Button> mouse_button(int button);

bool is_on_mouse(Button button);

} // namespace gloam::platform
