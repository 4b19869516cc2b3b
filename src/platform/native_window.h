#pragma once

#include "platform/display.h"
#include "platform/events.h"
#include "platform/gamepads.h"

#include <gloam/geometry.h>

#include <vulkan/vulkan.h>

#include <optional>
#include <string>
#include <vector>

struct GLFWwindow;

namespace gloam::platform {

/// A window of the system's, and its events. It starts hidden.
class NativeWindow {
public:
    /// Throws `SystemError` if there is no display.
    NativeWindow(const std::string& title, Size size);
    ~NativeWindow();
    NativeWindow(const NativeWindow&) = delete;
    NativeWindow& operator=(const NativeWindow&) = delete;

    [[nodiscard]] GLFWwindow* handle() const { return handle_; }
    /// The caller owns it, and must destroy it before the window.
    [[nodiscard]] VkSurfaceKHR create_surface(VkInstance instance) const;

    void show();
    void hide();
    void set_title(const std::string& title);
    [[nodiscard]] bool mouse_captured() const { return mouse_captured_; }
    void set_mouse_captured(bool captured);
    /// At the display's own resolution.
    void set_full_screen(bool is_full);

    /// In pixels; zero while there is nothing to draw on, as when minimised.
    [[nodiscard]] Size size() const;
    /// How much larger than on an ordinary display things should be, in the cursor's own units.
    [[nodiscard]] float content_scale() const;

    /// The events since the last call. With nothing to draw on it waits a little, as no VSync then paces the loop.
    std::vector<Event> poll();
    /// True once for each time that the user asks to close the window.
    bool take_close_request();

private:
    static NativeWindow& owner(GLFWwindow* handle);
    void listen();
    void add_button(std::optional<Button> button, int action);
    void add_cursor(const glm::dvec2& place);
    /// 1, except where the system measures windows in larger units.
    [[nodiscard]] double pixels_per_unit() const;

    Display display_;
    GLFWwindow* handle_;
    std::vector<Event> events_;
    double pixels_per_unit_ = 1;
    bool mouse_captured_ = false;
    glm::dvec2 mouse_{0}; ///< Where a captured mouse has got to.
    glm::ivec2 windowed_corner_{0};
    Size windowed_size_;
    Gamepad gamepad_;
};

} // namespace gloam::platform
