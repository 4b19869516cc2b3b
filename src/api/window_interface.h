#pragma once

// For a user interface that lays out a whole window, as the editor's does.

#include <gloam/window.h>

#include <functional>
#include <optional>

namespace gloam::render {
struct FloorGrid;
} // namespace gloam::render

namespace gloam::detail {

/// A part of a window, in pixels.
struct PictureArea {
    glm::ivec2 corner{0};
    Size size{};
};

/// Calls `contents` within this frame of the window's ImGui context.
void lay_out(Window& window, const std::function<void()>& contents);

/// Fills the display that holds the middle of the window, or gives the window its place back.
void set_full_screen(Window& window, bool is_full);

/// From now on the scene is drawn there, and the interface must cover the rest.
void place_picture(Window& window, const PictureArea& area, const std::optional<render::FloorGrid>& grid);

} // namespace gloam::detail
