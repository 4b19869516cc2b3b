#include <gloam/input.h>

#include <utility>

namespace gloam {

bool Input::held(Button button) const {
    return state(button).held;
}

bool Input::pressed(Button button) const {
    return state(button).pressed;
}

bool Input::released(Button button) const {
    return state(button).released;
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

void Input::begin_frame() {
    std::erase_if(buttons_, [](const auto& entry) { return !entry.second.held; });
    for (auto& [button, now] : buttons_) {
        now = {.held = true};
    }
    scroll_ = {0, 0};
}

Input::State Input::state(Button button) const {
    const auto entry = buttons_.find(button);
    return entry == buttons_.end() ? State() : entry->second;
}

} // namespace gloam
