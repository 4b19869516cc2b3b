#pragma once

#include <gloam/geometry.h>

#include <filesystem>
#include <map>
#include <vector>

namespace gloam {

// clang-format off
/// Anything that is either down or up. Keys are named for their place on a US keyboard, whatever the layout.
enum class Button {
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_0, digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    space, enter, escape, tab, backspace, insert, del, home, end, page_up, page_down, left, right, up, down,
    grave, minus, equal, left_bracket, right_bracket, backslash, semicolon, apostrophe, comma, period, slash,
    left_shift, right_shift, left_control, right_control, left_alt, right_alt, left_super, right_super,
    caps_lock, scroll_lock, num_lock, print_screen, pause, menu,
    keypad_0, keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9,
    keypad_decimal, keypad_divide, keypad_multiply, keypad_subtract, keypad_add, keypad_enter,
    mouse_left, mouse_right, mouse_middle, mouse_back, mouse_forward,
};
// clang-format on

/// What the user did during one frame. Places are in pixels, rightward and downward from the top left corner.
class Input {
public:
    /// It is down as the frame ends.
    [[nodiscard]] bool held(Button button) const;
    /// It went down, or up, during the frame. A quick tap does both. Key repeat does neither.
    [[nodiscard]] bool pressed(Button button) const;
    [[nodiscard]] bool released(Button button) const;

    [[nodiscard]] glm::dvec2 cursor() const { return cursor_; }
    /// How far the cursor moved while the button was down.
    [[nodiscard]] glm::dvec2 drag(Button button) const;
    /// In notches of the wheel; y is positive away from the user.
    [[nodiscard]] glm::dvec2 scroll() const { return scroll_; }

    // A window calls these. So can a test or a replay, which then needs no window.
    void press(Button button);
    void release(Button button);
    void move_cursor(const glm::dvec2& place);
    void add_scroll(const glm::dvec2& notches) { scroll_ += notches; }
    /// Forgets all but the held buttons and the cursor's place.
    void begin_frame();

private:
    struct State {
        bool held = false;
        bool pressed = false;
        bool released = false;
        glm::dvec2 drag{0};
    };

    [[nodiscard]] State state(Button button) const;

    std::map<Button, State> buttons_;
    glm::dvec2 cursor_{0};
    glm::dvec2 scroll_{0};
};

/// What has happened since the frame before.
struct Frame {
    double seconds = 0; ///< A window gives at most 0.25, so that a stall does not become a leap.
    Size size{1, 1};    ///< In pixels. A minimised window keeps its last size.
    Input input{};      ///< Without the clicks, scrolling and typing that went to a panel.
    std::vector<std::filesystem::path> dropped_files{};
};

} // namespace gloam
