#pragma once

#include "window/process.h"

#include <gloam/image.h>

#include <xcb/xcb.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace gloam::test {

/// An X server of the test's own, with the test as its user and its window manager. Windows open at its top
/// left corner. Whatever is done here has reached the server when the call returns.
class Desktop {
public:
    enum MouseButton : std::uint8_t { left = 1, right = 3, wheel_up = 4 };
    /// X's names for keys without a letter.
    enum Key : xcb_keysym_t {
        enter = 0xff0d,
        escape = 0xff1b,
        home = 0xff50,
        f5 = 0xffc2,
        shift = 0xffe1,
        control = 0xffe3
    };

    /// Starts it on first use, and points `DISPLAY` at it. Null if Xvfb is not installed.
    static Desktop* get();

    Desktop();
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    /// 0 if no window of that title is on the screen.
    [[nodiscard]] xcb_window_t find(std::string_view title) const;
    [[nodiscard]] Image screenshot(xcb_window_t window) const;

    void place(xcb_window_t window, int x, Size size) const;
    void set_minimised(xcb_window_t window, bool minimised) const;
    void ask_to_close(xcb_window_t window) const;
    /// The window's program must run while it takes the file, so `run` is called until it has.
    void drop(xcb_window_t window, const std::filesystem::path& file, const std::function<void()>& run) const;
    /// For windows that open when no other is open. 96 is ordinary.
    void set_dots_per_inch(int dots) const;

    void move_cursor(int x, int y) const;
    /// By this much, as the device does.
    void move_mouse(int x, int y) const;
    void set_button(MouseButton button, bool down) const;
    void click(MouseButton button) const;
    void set_key(xcb_keysym_t key, bool down) const;
    void tap(xcb_keysym_t key) const;

private:
    [[nodiscard]] xcb_atom_t atom(std::string_view name) const;
    void send(xcb_window_t window, std::string_view message, const std::array<std::uint32_t, 5>& data) const;
    void set_text(xcb_window_t window, xcb_atom_t property, xcb_atom_t type, std::string_view text) const;
    void synchronise() const;

    Process server_;
    xcb_connection_t* connection_ = nullptr;
    xcb_window_t root_ = 0;
    xcb_window_t drag_source_ = 0;
};

} // namespace gloam::test
