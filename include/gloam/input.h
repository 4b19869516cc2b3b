#pragma once

#include <gloam/geometry.h>

#include <filesystem>
#include <map>
#include <span>
#include <string_view>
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
    pad_south, pad_east, pad_west, pad_north, pad_left_bumper, pad_right_bumper, pad_back, pad_start, pad_guide,
    pad_left_stick, pad_right_stick, pad_up, pad_right, pad_down, pad_left,
};

/// Anything that gives a number. X is rightward, and Y is upward or away from the user.
enum class Axis {
    // How far it moved during the frame: a captured mouse in its own counts, and the wheel in notches.
    mouse_x, mouse_y, wheel_x, wheel_y,
    // Where it stands: a stick from -1 to 1, and a trigger from 0 to 1.
    left_stick_x, left_stick_y, right_stick_x, right_stick_y, left_trigger, right_trigger,
};
// clang-format on

std::span<const std::string_view> choice_names(Button);
std::span<const std::string_view> choice_names(Axis);

/// What the user did during one frame. Places are in pixels, rightward and downward from the top left corner.
class Input {
public:
    /// It is down as the frame ends.
    [[nodiscard]] bool held(Button button) const;
    /// It went down, or up, during the frame. A quick tap does both. Key repeat does neither.
    [[nodiscard]] bool pressed(Button button) const;
    [[nodiscard]] bool released(Button button) const;
    /// All that went down during the frame, as for a menu that asks for a new binding.
    [[nodiscard]] std::vector<Button> pressed_buttons() const;
    /// In the units that `Axis` gives.
    [[nodiscard]] double axis(Axis axis) const;

    /// Where it is as the frame ends.
    [[nodiscard]] glm::dvec2 cursor() const { return cursor_; }
    /// How far the cursor moved while the button was down.
    [[nodiscard]] glm::dvec2 drag(Button button) const;
    /// In notches of the wheel; y is positive away from the user.
    [[nodiscard]] glm::dvec2 scroll() const { return {axis(Axis::wheel_x), axis(Axis::wheel_y)}; }

    // A window calls these. So can a test or a replay, which then needs no window.
    void press(Button button);
    void release(Button button);
    void move_cursor(const glm::dvec2& place);
    void add_scroll(const glm::dvec2& notches);
    /// Adds to the mouse's or the wheel's movement, or places a stick or trigger.
    void move_axis(Axis axis, double value);
    /// Forgets all but the held buttons and the places of the cursor, sticks and triggers.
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
    std::map<Axis, double> axes_;
    glm::dvec2 cursor_{0};
};

/// What has happened since the frame before.
struct Frame {
    double seconds = 0; ///< A window gives at most 0.25, so that a stall does not become a leap.
    Size size{1, 1};    ///< In pixels. A minimised window keeps its last size.
    Input input{};      ///< Without the clicks, scrolling and typing that went to a panel.
    std::vector<std::filesystem::path> dropped_files{}; ///< Those that were dropped onto the window.
};

} // namespace gloam
