#pragma once

#include <gloam/camera.h>
#include <gloam/input.h>
#include <gloam/panel.h>
#include <gloam/scene.h>
#include <gloam/stats.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace gloam {

namespace detail {
struct WindowState;
} // namespace detail

/// For `Engine::open_window`.
struct WindowSettings {
    std::string title = "Gloam";
    Size size{1280, 720}; ///< A dense display multiplies it by its scale.
    bool vsync = true;    ///< Frames wait for the display's refresh.
};

/// A resizable window. Made by an `Engine`; copies refer to the same one. Use it from the main thread.
class Window {
public:
    /// Gathers the input for another frame. Gives nothing once for each time that the user asks to close
    /// the window, so a program may ask about unsaved work and carry on; and nothing ever after `close`.
    [[nodiscard]] std::optional<Frame> next_frame();

    /// Shows a panel in this frame, stacked with any others in its corner. `contents` is called at once, unless
    /// the panel is folded, and must not call `next_frame`, `panel` or `draw`.
    void panel(const PanelSettings& settings, const std::function<void(Panel&)>& contents);

    /// Draws the scene and this frame's panels, without waiting for the GPU. Does nothing while minimised.
    void draw(const Scene& scene, const Camera& camera);
    /// Of the last frame drawn; its GPU figures are two frames older.
    [[nodiscard]] FrameStats stats() const;

    /// UTF-8.
    void set_title(const std::string& title);
    /// Whether frames wait for the display's refresh. Some systems wait regardless.
    [[nodiscard]] bool vsync() const;
    void set_vsync(bool vsync);
    /// A captured mouse has no cursor: it moves `Axis::mouse_x` and `mouse_y` without limit, and panels ignore it.
    [[nodiscard]] bool mouse_captured() const;
    void set_mouse_captured(bool captured);

    /// Takes the window off the screen for good, as destroying the last copy does.
    void close();

private:
    friend detail::Access;
    explicit Window(std::shared_ptr<detail::WindowState> state);
    std::shared_ptr<detail::WindowState> state_;
};

} // namespace gloam
