#include "platform/buttons.h"

#include <GLFW/glfw3.h>

#include <array>

namespace gloam::platform {
namespace {

/// Buttons that follow each other both here and in GLFW's numbering.
struct Run {
    int code;
    Button first;
    Button last = first;

    [[nodiscard]] std::optional<Button> find(int wanted) const {
        const auto button = static_cast<Button>(static_cast<int>(first) + wanted - code);
        return button >= first && button <= last ? std::optional(button) : std::nullopt;
    }
};

constexpr auto keys = std::to_array<Run>({
    {GLFW_KEY_A, Button::a, Button::z},
    {GLFW_KEY_0, Button::digit_0, Button::digit_9},
    {GLFW_KEY_F1, Button::f1, Button::f12},
    {GLFW_KEY_KP_0, Button::keypad_0, Button::keypad_enter},
    {GLFW_KEY_CAPS_LOCK, Button::caps_lock, Button::pause},
    {GLFW_KEY_SPACE, Button::space},
    {GLFW_KEY_ENTER, Button::enter},
    {GLFW_KEY_ESCAPE, Button::escape},
    {GLFW_KEY_TAB, Button::tab},
    {GLFW_KEY_BACKSPACE, Button::backspace},
    {GLFW_KEY_INSERT, Button::insert},
    {GLFW_KEY_DELETE, Button::del},
    {GLFW_KEY_HOME, Button::home},
    {GLFW_KEY_END, Button::end},
    {GLFW_KEY_PAGE_UP, Button::page_up},
    {GLFW_KEY_PAGE_DOWN, Button::page_down},
    {GLFW_KEY_LEFT, Button::left},
    {GLFW_KEY_RIGHT, Button::right},
    {GLFW_KEY_UP, Button::up},
    {GLFW_KEY_DOWN, Button::down},
    {GLFW_KEY_GRAVE_ACCENT, Button::grave},
    {GLFW_KEY_MINUS, Button::minus},
    {GLFW_KEY_EQUAL, Button::equal},
    {GLFW_KEY_LEFT_BRACKET, Button::left_bracket},
    {GLFW_KEY_RIGHT_BRACKET, Button::right_bracket},
    {GLFW_KEY_BACKSLASH, Button::backslash},
    {GLFW_KEY_SEMICOLON, Button::semicolon},
    {GLFW_KEY_APOSTROPHE, Button::apostrophe},
    {GLFW_KEY_COMMA, Button::comma},
    {GLFW_KEY_PERIOD, Button::period},
    {GLFW_KEY_SLASH, Button::slash},
    {GLFW_KEY_LEFT_SHIFT, Button::left_shift},
    {GLFW_KEY_RIGHT_SHIFT, Button::right_shift},
    {GLFW_KEY_LEFT_CONTROL, Button::left_control},
    {GLFW_KEY_RIGHT_CONTROL, Button::right_control},
    {GLFW_KEY_LEFT_ALT, Button::left_alt},
    {GLFW_KEY_RIGHT_ALT, Button::right_alt},
    {GLFW_KEY_LEFT_SUPER, Button::left_super},
    {GLFW_KEY_RIGHT_SUPER, Button::right_super},
    {GLFW_KEY_MENU, Button::menu},
});

constexpr Run mouse{GLFW_MOUSE_BUTTON_LEFT, Button::mouse_left, Button::mouse_forward};

} // namespace

std::optional<Button> key_button(int key) {
    for (const Run& run : keys) {
        if (const std::optional button = run.find(key)) {
            return button;
        }
    }
    return std::nullopt;
}

std::optional<Button> mouse_button(int button) {
    return mouse.find(button);
}

bool is_on_mouse(Button button) {
    return button >= mouse.first && button <= mouse.last;
}

} // namespace gloam::platform
