#pragma once

// For a user interface that lays out a whole window, as the editor's does.

#include <gloam/window.h>

#include <functional>

namespace gloam::detail {

/// Calls `contents` within this frame of the window's ImGui context.
void lay_out(Window& window, const std::function<void()>& contents);

} // namespace gloam::detail
