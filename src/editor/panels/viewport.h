#pragma once

#include "editor/highlight.h"
#include "editor/panels/commands.h"

namespace gloam::editor {

/// What lies over the picture: the camera's controls, the tools, icons and highlights.
class Viewport {
public:
    void show(Desk& desk, const Commands& commands, const Rect& rect, double seconds);

private:
    void show_editing(Desk& desk, const Commands& commands, const Rect& rect, double seconds);
    /// True while the mouse steers the camera.
    bool navigate(Desk& desk, const Pointer& pointer);
    void fly(Desk& desk, double seconds);

    Highlight highlight_;
    double right_travel_ = 0; ///< Of the right button's drag; with none it opens the menu.
    bool is_orbiting_ = false;
    bool is_cancelling_ = false;
};

/// The strip above the picture.
void show_tool_options(Desk& desk, const Commands& commands);
/// The column of tools within it.
void show_tool_buttons(const Commands& commands, const glm::vec2& corner);
/// What the mouse and keys do now: each key, then its meaning, parted by bars.
std::string_view tool_help(const Desk& desk);

} // namespace gloam::editor
