#include <gloam/input.h>

#include "platform/buttons.h"

#include <array>
#include <utility>

namespace gloam {

// clang-format off
std::span<const std::string_view> choice_names(Button) {
    static constexpr auto names = std::to_array<std::string_view>({
        "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v",
        "w", "x", "y", "z", "digit_0", "digit_1", "digit_2", "digit_3", "digit_4", "digit_5", "digit_6", "digit_7",
        "digit_8", "digit_9", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12", "space",
        "enter", "escape", "tab", "backspace", "insert", "del", "home", "end", "page_up", "page_down", "left", "right",
        "up", "down", "grave", "minus", "equal", "left_bracket", "right_bracket", "backslash", "semicolon",
        "apostrophe", "comma", "period", "slash", "left_shift", "right_shift", "left_control", "right_control",
        "left_alt", "right_alt", "left_super", "right_super", "caps_lock", "scroll_lock", "num_lock", "print_screen",
        "pause", "menu", "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7",
        "keypad_8", "keypad_9", "keypad_decimal", "keypad_divide", "keypad_multiply", "keypad_subtract", "keypad_add",
        "keypad_enter", "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward", "pad_south",
        "pad_east", "pad_west", "pad_north", "pad_left_bumper", "pad_right_bumper", "pad_back", "pad_start",
        "pad_guide", "pad_left_stick", "pad_right_stick", "pad_up", "pad_right", "pad_down", "pad_left",
    });
    static_assert(names.size() == static_cast<std::size_t>(Button::pad_left) + 1);
    return names;
}

std::span<const std::string_view> choice_names(Axis) {
    static constexpr auto names = std::to_array<std::string_view>({
        "mouse_x", "mouse_y", "wheel_x", "wheel_y", "left_stick_x", "left_stick_y", "right_stick_x", "right_stick_y",
        "left_trigger", "right_trigger",
    });
    static_assert(names.size() == static_cast<std::size_t>(Axis::right_trigger) + 1);
    return names;
}
// clang-format on

bool Input::held(Button button) const {
    return state(button).held;
}

bool Input::pressed(Button button) const {
    return state(button).pressed;
}

bool Input::released(Button button) const {
    return state(button).released;
}

std::vector<Button> Input::pressed_buttons() const {
    std::vector<Button> all;
    for (const auto& [button, now] : buttons_) {
        if (now.pressed) {
            all.push_back(button);
        }
    }
    return all;
}

double Input::axis(Axis axis) const {
    const auto entry = axes_.find(axis);
    return entry == axes_.end() ? 0 : entry->second;
}

glm::dvec2 Input::drag(Button button) const {
    return state(button).drag;
}

void Input::press(Button button) {
    State& now = buttons_[button];
    if (!std::exchange(now.held, true)) {
        now.pressed = true;
    }
}

void Input::release(Button button) {
    State& now = buttons_[button];
    if (std::exchange(now.held, false)) {
        now.released = true;
    }
}

void Input::move_cursor(const glm::dvec2& place) {
    for (auto& [button, now] : buttons_) {
        if (now.held) {
            now.drag += place - cursor_;
        }
    }
    cursor_ = place;
}

void Input::add_scroll(const glm::dvec2& notches) {
    move_axis(Axis::wheel_x, notches.x);
    move_axis(Axis::wheel_y, notches.y);
}

void Input::move_axis(Axis axis, double value) {
    axes_[axis] = platform::is_movement(axis) ? this->axis(axis) + value : value;
}

void Input::begin_frame() {
    std::erase_if(buttons_, [](const auto& entry) { return !entry.second.held; });
    for (auto& [button, now] : buttons_) {
        now = {.held = true};
    }
    std::erase_if(axes_, [](const auto& entry) { return platform::is_movement(entry.first); });
}

Input::State Input::state(Button button) const {
    const auto entry = buttons_.find(button);
    return entry == buttons_.end() ? State() : entry->second;
}

} // namespace gloam
