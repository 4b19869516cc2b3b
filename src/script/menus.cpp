// Working the menus. menu_drawing.cpp has their looks.

#include "script/menus.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace gloam::script {
namespace {

constexpr std::size_t most_menus = 16;
constexpr double first_repeat_seconds = 0.4;
constexpr double repeat_seconds = 0.08;
/// How far left of a track a click still counts as on it, as a share of its length.
constexpr double track_margin = 0.08;

constexpr auto own_actions = std::to_array<std::string_view>(
    {"menu_x", "menu_y", "menu_accept", "menu_back", "menu_click", "menu_item", "menu_share"});

bool takes_focus(const Menu& menu, int index) {
    return index >= 0 && index < std::ssize(menu.items) && menu.items[static_cast<std::size_t>(index)].takes_focus();
}

MenuItem& item_at(Menu& menu, int index) {
    return menu.items.at(static_cast<std::size_t>(index));
}

/// The nearest of its steps, without the digits that summing those leaves.
double snapped(const MenuItem& slider, double value) {
    const double stepped = slider.min + (std::round((value - slider.min) / slider.step) * slider.step);
    return value >= slider.max ? slider.max : std::clamp(std::round(stepped * 1e9) / 1e9, slider.min, slider.max);
}

} // namespace

std::span<const std::string_view> choice_names(ItemKind) {
    static constexpr auto names =
        std::to_array<std::string_view>({"label", "image", "button", "toggle", "slider", "choice"});
    return names;
}

int Menus::Repeater::step(double value, double step_seconds) {
    const int now = std::abs(value) > 0.5 ? static_cast<int>(std::copysign(1, value)) : 0;
    seconds -= step_seconds;
    if (std::exchange(way, now) != now) {
        seconds = first_repeat_seconds;
    } else if (seconds <= 0) {
        seconds = repeat_seconds;
    } else {
        return 0;
    }
    return way;
}

void Menus::bind_actions(Actions& actions) {
    using enum Button;
    actions.bind("pause", {{escape}, {pad_start}});
    actions.bind("menu_x", {{right}, {left, -1}, {d}, {a, -1}, {pad_right}, {pad_left, -1}, {Axis::left_stick_x}});
    actions.bind("menu_y", {{up}, {down, -1}, {w}, {s, -1}, {pad_up}, {pad_down, -1}, {Axis::left_stick_y}});
    actions.bind("menu_accept", {{enter}, {keypad_enter}, {space}, {pad_south}});
    actions.bind("menu_back", {{escape}, {pad_east}, {pad_start}});
    actions.bind("menu_click", {{mouse_left}});
    actions.bind("menu_item", {});
    actions.bind("menu_share", {});
}

void Menus::open(Menu menu) {
    const auto old = std::ranges::find(open_, menu.name, &Menu::name);
    if (old == open_.end() && open_.size() >= most_menus) {
        throw Error(fmt::format("{} menus may be open at once", most_menus));
    }
    menu.focus = old != open_.end() ? old->focus : -1;
    if (!takes_focus(menu, menu.focus)) {
        const auto first = std::ranges::find_if(menu.items, &MenuItem::takes_focus);
        menu.focus = first != menu.items.end() ? static_cast<int>(first - menu.items.begin()) : -1;
    }
    if (old != open_.end()) {
        *old = std::move(menu);
    } else {
        open_.push_back(std::move(menu));
        note_change();
    }
}

void Menus::close(const std::optional<std::string>& name) {
    if (!open_.empty() && (!name || *name == open_.back().name)) {
        open_.pop_back();
        note_change();
    } else if (name) {
        std::erase_if(open_, [&](const Menu& menu) { return menu.name == *name; });
    }
}

void Menus::clear() {
    open_.clear();
    note_change();
}

bool Menus::pause() const {
    return std::ranges::any_of(open_, &Menu::pauses);
}

void Menus::note_change() {
    grabbed_ = -1;
    is_pointing_ = false;
}

void Menus::point(Actions& actions, const Frame& frame) {
    const Input& input = frame.input;
    const bool has_moved = std::exchange(cursor_, input.cursor()).value_or(input.cursor()) != input.cursor();
    is_pointing_ = top() != nullptr && (is_pointing_ || has_moved || input.pressed(Button::mouse_left));
    if (!is_pointing_) {
        actions.feed("menu_item", 0);
        return;
    }
    const MenuLayout layout(*top(), {frame.size.width, frame.size.height});
    const glm::vec2 at = input.cursor();
    const auto row = std::ranges::find_if(layout.rows, [&](const Box& box) {
        return at.x >= box.low.x && at.x < box.high.x && at.y >= box.low.y && at.y < box.high.y;
    });
    const auto index = static_cast<int>(row - layout.rows.begin());
    actions.feed("menu_item", takes_focus(*top(), index) ? index - top()->first_item + 1 : 0);
    if (input.held(Button::mouse_left) || input.pressed(Button::mouse_left)) {
        const double share = (at.x - layout.track.x) / (layout.track.y - layout.track.x);
        actions.feed("menu_share", std::round(std::clamp(share, -1.0, 1.0) * 1000) / 1000);
    }
}

void Menus::share(Actions& actions) {
    const bool is_open = top() != nullptr;
    if (!is_pointing_) {
        actions.feed("menu_item", 0);
    }
    // A menu's script may bind more.
    if (std::exchange(has_muted_game_, is_open) != is_open || is_open) {
        for (const std::string& name : actions.names()) {
            actions.set_muted(name, (std::ranges::count(own_actions, name) == 0) == is_open);
        }
    }
}

void Menus::step(const Actions& actions, double seconds, const Feedback& feedback) {
    const int across = across_.step(actions.value("menu_x"), seconds);
    const int down = down_.step(-actions.value("menu_y"), seconds);
    if (top() == nullptr) {
        pointed_ = -1;
        return;
    }
    const int focus = top()->focus;
    const ItemKind kind = focus >= 0 ? item_at(open_.back(), focus).kind : ItemKind::label;
    if (actions.pressed("menu_back") && top()->goes_back) {
        tell(Menu::back, 0, feedback);
    } else if (actions.pressed("menu_accept") && kind != ItemKind::label && kind != ItemKind::slider) {
        work(focus, 1, feedback);
    } else if (down != 0 && focus >= 0) {
        move_focus(down, feedback);
    } else if (across != 0 && kind > ItemKind::button) {
        kind == ItemKind::toggle ? change(focus, across > 0 ? 1 : 0, feedback) : work(focus, across, feedback);
    } else {
        step_pointer(actions, feedback);
    }
}

void Menus::step_pointer(const Actions& actions, const Feedback& feedback) {
    const int number = static_cast<int>(actions.value("menu_item"));
    const int index =
        number > 0 && takes_focus(*top(), number - 1 + top()->first_item) ? number - 1 + top()->first_item : -1;
    const bool presses = actions.pressed("menu_click");
    if ((std::exchange(pointed_, index) != index || presses) && index >= 0 && (grabbed_ < 0 || presses)) {
        set_focus(index, feedback);
    }
    const double share = actions.value("menu_share");
    if (presses) {
        const bool misses_track =
            index >= 0 && item_at(open_.back(), index).kind == ItemKind::slider && share < -track_margin;
        grabbed_ = misses_track ? -1 : index;
    }
    const int grabbed = actions.held("menu_click") ? grabbed_ : std::exchange(grabbed_, -1);
    if (!takes_focus(*top(), grabbed)) {
        return;
    }
    const MenuItem& item = item_at(open_.back(), grabbed);
    if (item.kind == ItemKind::slider) {
        change(grabbed, snapped(item, std::lerp(item.min, item.max, share)), feedback);
    } else if (!actions.held("menu_click") && index == grabbed) {
        work(grabbed, item.kind == ItemKind::choice && share > -track_margin && share < 0.3 ? -1 : 1, feedback);
    }
}

void Menus::set_focus(int index, const Feedback& feedback) {
    if (std::exchange(open_.back().focus, index) != index) {
        feedback(top()->sound, true);
    }
}

void Menus::move_focus(int way, const Feedback& feedback) {
    const auto count = static_cast<int>(top()->items.size());
    int index = top()->focus;
    do {
        index = (index + way + count) % count;
    } while (!takes_focus(*top(), index));
    set_focus(index, feedback);
}

void Menus::work(int index, int way, const Feedback& feedback) {
    const MenuItem& item = item_at(open_.back(), index);
    const auto choices = static_cast<double>(item.choices.size());
    if (item.kind == ItemKind::button) {
        tell(index, 0, feedback);
    } else if (item.kind == ItemKind::toggle) {
        change(index, 1 - item.value, feedback);
    } else if (item.kind == ItemKind::slider) {
        change(index, snapped(item, item.value + (way * item.step)), feedback);
    } else {
        change(index, std::fmod(item.value + way + choices, choices), feedback);
    }
}

void Menus::change(int index, double value, const Feedback& feedback) {
    if (std::exchange(item_at(open_.back(), index).value, value) != value) {
        tell(index, value, feedback);
    }
}

void Menus::tell(int index, double value, const Feedback& feedback) {
    // Copies, as the script may close the menu.
    const Menu menu = *top();
    feedback(menu.sound, index != Menu::back && menu.items[static_cast<std::size_t>(index)].kind == ItemKind::slider);
    if (!menu.tell(index == Menu::back ? index : index - menu.first_item, value)) {
        close(menu.name);
    }
}

} // namespace gloam::script
