#include <gloam/actions.h>

#include "core/text.h"
#include "io/recording.h"
#include "platform/buttons.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>
#include <utility>

namespace gloam {
namespace {

constexpr double largest_scale = 1e6;
constexpr double largest_value = 1e9;

bool is_held(double value) {
    return std::abs(value) > 0.5;
}

/// The buttons' names, and then the axes'.
std::vector<std::string_view> source_names() {
    std::vector<std::string_view> names;
    std::ranges::copy(choice_names(Button{}), std::back_inserter(names));
    std::ranges::copy(choice_names(Axis{}), std::back_inserter(names));
    return names;
}

void check(const InputBinding& binding) {
    if (std::isnan(binding.scale) || std::abs(binding.scale) > largest_scale) {
        throw Error(fmt::format("scale: must be within {:g} of 0, not {}", largest_scale, binding.scale));
    }
    if (!std::visit([](auto source) { return static_cast<std::size_t>(source) < choice_names(source).size(); },
                    binding.source)) {
        throw Error("source: there is no such button or axis");
    }
}

/// The other half of a stick, or else itself.
Axis partner_of(Axis axis) {
    for (const auto& [x, y] :
         {std::pair(Axis::left_stick_x, Axis::left_stick_y), std::pair(Axis::right_stick_x, Axis::right_stick_y)}) {
        if (axis == x || axis == y) {
            return axis == x ? y : x;
        }
    }
    return axis;
}

} // namespace

std::string InputBinding::text() const {
    check(*this);
    const std::string_view name =
        std::visit([](auto own) { return choice_names(own)[static_cast<std::size_t>(own)]; }, source);
    return scale == 1 ? std::string(name) : fmt::format("{}*{}", name, scale);
}

InputBinding InputBinding::parse(std::string_view text) {
    const std::size_t star = text.find('*');
    const std::string name = lower_case(trimmed(text.substr(0, star)));
    const std::vector<std::string_view> names = source_names();
    const auto nearest =
        std::ranges::min_element(names, {}, [&](std::string_view known) { return edit_distance(name, known); });
    if (*nearest != name) {
        throw Error(fmt::format("unknown button or axis '{}'; the nearest is '{}'", name, *nearest));
    }
    const auto index = nearest - names.begin();
    const auto buttons = std::ssize(choice_names(Button{}));
    InputBinding binding{static_cast<Button>(index)};
    if (index >= buttons) {
        binding.source = static_cast<Axis>(index - buttons);
    }
    if (star != std::string_view::npos) {
        const std::string_view scale = trimmed(text.substr(star + 1));
        const char* const end = std::to_address(scale.end());
        if (const auto [stop, error] = std::from_chars(std::to_address(scale.begin()), end, binding.scale);
            error != std::errc() || stop != end) {
            throw Error(fmt::format("scale: expected a number, not '{}'", scale));
        }
    }
    check(binding);
    return binding;
}

Actions Actions::standard() {
    constexpr double degrees_per_count = 0.1;
    Actions actions;
    actions.bind("move_x", {{Button::d}, {Button::a, -1}, {Axis::left_stick_x}});
    actions.bind("move_y", {{Button::w}, {Button::s, -1}, {Axis::left_stick_y}});
    actions.bind(
        "look_x",
        {{Axis::mouse_x, degrees_per_count}, {Axis::right_stick_x, 200}, {Button::right, 150}, {Button::left, -150}});
    actions.bind(
        "look_y",
        {{Axis::mouse_y, degrees_per_count}, {Axis::right_stick_y, 120}, {Button::up, 90}, {Button::down, -90}});
    actions.bind("zoom", {{Axis::wheel_y}, {Button::pad_up, 6}, {Button::pad_down, -6}});
    actions.bind("run", {{Button::left_shift}, {Button::right_shift}, {Button::pad_left_stick}});
    actions.bind("jump", {{Button::space}, {Button::pad_south}});
    return actions;
}

void Actions::bind(const std::string& action, std::vector<InputBinding> bindings) {
    io::check_action_name(action);
    std::ranges::for_each(bindings, check);
    actions_[action].bindings = std::move(bindings);
}

std::vector<std::string> Actions::names() const {
    std::vector<std::string> all;
    all.reserve(actions_.size());
    for (const auto& [name, action] : actions_) {
        all.push_back(name);
    }
    return all;
}

void Actions::update(const Input& input) {
    for (std::size_t index = 0; index < choice_names(Button{}).size(); ++index) {
        const auto button = static_cast<Button>(index);
        if (input.held(button) || input.pressed(button) || keys_.contains(button)) {
            Key& key = keys_[button];
            key.held = input.held(button);
            key.tapped = key.tapped || input.pressed(button);
        }
    }
    for (std::size_t index = 0; index < choice_names(Axis{}).size(); ++index) {
        const double value = input.axis(static_cast<Axis>(index));
        axes_.move_axis(static_cast<Axis>(index), std::isfinite(value) ? value : 0);
    }
}

void Actions::feed(std::string_view action, double value) {
    std::ignore = at(action);
    actions_.find(action)->second.fed = std::isfinite(value) ? value : 0;
}

void Actions::set_muted(std::string_view action, bool is_muted) {
    std::ignore = at(action);
    actions_.find(action)->second.is_muted = is_muted;
}

void Actions::step(double seconds) {
    if (std::isnan(seconds) || seconds < 0) {
        throw Error(fmt::format("seconds: must be at least 0, not {}", seconds));
    }
    const auto rate = static_cast<int>(std::clamp(std::round(1 / seconds), 1.0, 1e6));
    if (recording_ && recording_->steps == 0) {
        recording_->steps_per_second = rate;
    }
    for (const std::optional<Recording>* tape : {&recording_, &replay_}) {
        if (*tape && (*tape)->steps_per_second != rate) {
            throw Error(fmt::format("the recording has {} steps a second, not {}", (*tape)->steps_per_second, rate));
        }
    }
    for (auto& [button, key] : keys_) {
        // A second press between two steps is let up for one step first, so that it counts.
        key.down = key.tapped ? !key.down : key.held;
        key.tapped = key.tapped && !key.down;
    }
    for (auto& [name, action] : actions_) {
        action.was_held = is_held(action.value);
    }
    replay_ ? step_replay() : step_input(seconds);
    axes_.begin_frame();
    if (recording_) {
        step_recording();
    }
}

const std::vector<InputBinding>& Actions::bindings(std::string_view action) const {
    return at(action).bindings;
}

double Actions::value(std::string_view action) const {
    return at(action).value;
}

bool Actions::held(std::string_view action) const {
    return is_held(value(action));
}

bool Actions::pressed(std::string_view action) const {
    return held(action) && !at(action).was_held;
}

bool Actions::released(std::string_view action) const {
    return !held(action) && at(action).was_held;
}

double Actions::unstepped(std::string_view action, double lead) const {
    const Action& found = at(action);
    return (replay_ || found.is_muted ? 0 : movement(found)) - (found.steady * lead);
}

void Actions::record() {
    recording_.emplace();
    for (auto& [name, action] : actions_) {
        action.recorded = 0;
        // A replay starts from rest, and must see the same presses. One under way sets a value only as it changes.
        action.value = replay_ ? action.value : 0;
    }
}

Recording Actions::stop_recording() {
    return std::exchange(recording_, std::nullopt).value_or(Recording());
}

void Actions::replay(Recording recording) {
    io::check_recording(recording);
    for (const Recording::Change& change : recording.changes) {
        std::ignore = at(change.action);
    }
    replay_ = recording.steps > 0 ? std::optional(std::move(recording)) : std::nullopt;
    replayed_steps_ = replayed_changes_ = 0;
    for (auto& [name, action] : actions_) {
        action.value = action.steady = 0;
    }
}

const Actions::Action& Actions::at(std::string_view action) const {
    const auto found = actions_.find(action);
    if (found == actions_.end()) {
        throw Error(fmt::format("there is no action '{}'; there are {}", action,
                                actions_.empty() ? "none" : fmt::to_string(fmt::join(names(), ", "))));
    }
    return found->second;
}

double Actions::position(const InputBinding& binding) const {
    if (const auto* button = std::get_if<Button>(&binding.source)) {
        return keys_.contains(*button) && keys_.at(*button).down ? 1 : 0;
    }
    const Axis axis = std::get<Axis>(binding.source);
    // A stick's dead zone is round, so that it does not pull toward the axes.
    const double travel = std::hypot(axes_.axis(axis), partner_of(axis) != axis ? axes_.axis(partner_of(axis)) : 0);
    const double rest = dead_zone > 0 ? std::min(dead_zone, 0.99) : 0;
    if (platform::is_movement(axis) || travel <= rest) {
        return 0;
    }
    return axes_.axis(axis) / travel * (std::min(travel, 1.0) - rest) / (1 - rest);
}

double Actions::movement(const Action& action) const {
    double sum = 0;
    for (const InputBinding& binding : action.bindings) {
        const auto* axis = std::get_if<Axis>(&binding.source);
        sum += axis != nullptr && platform::is_movement(*axis) ? axes_.axis(*axis) * binding.scale : 0;
    }
    return sum;
}

void Actions::step_input(double seconds) {
    for (auto& [name, action] : actions_) {
        action.steady = 0;
        for (const InputBinding& binding : action.bindings) {
            action.steady += position(binding) * binding.scale;
        }
        action.is_silent = action.is_muted || (action.is_silent && is_held(action.steady));
        if (action.is_silent) {
            action.value = action.steady = 0;
            continue;
        }
        action.steady += action.fed;
        action.value =
            std::clamp(action.steady + (seconds > 0 ? movement(action) / seconds : 0), -largest_value, largest_value);
    }
}

void Actions::step_replay() {
    const std::vector<Recording::Change>& changes = replay_->changes;
    for (; replayed_changes_ < changes.size() && changes[replayed_changes_].step == replayed_steps_;
         ++replayed_changes_) {
        Action& action = actions_.at(changes[replayed_changes_].action);
        action.value = action.steady = changes[replayed_changes_].value;
    }
    if (++replayed_steps_ == replay_->steps) {
        replay_.reset();
    }
}

void Actions::step_recording() {
    for (auto& [name, action] : actions_) {
        if (std::exchange(action.recorded, action.value) != action.value) {
            recording_->changes.push_back({recording_->steps, name, action.value});
        }
    }
    ++recording_->steps;
}

} // namespace gloam
