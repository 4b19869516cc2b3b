#pragma once

#include <gloam/input.h>

#include <filesystem>
#include <span>
#include <variant>

namespace gloam::platform {

struct ButtonEvent {
    Button button;
    bool down;
};
struct CursorEvent {
    glm::dvec2 place;
};
struct ScrollEvent {
    glm::dvec2 notches;
};
struct AxisEvent {
    Axis axis;
    double value;
};
struct DropEvent {
    std::filesystem::path file;
};
using Event = std::variant<ButtonEvent, CursorEvent, ScrollEvent, AxisEvent, DropEvent>;

/// The devices that the user interface is using.
struct Claims {
    bool mouse = false;
    bool keyboard = false;
};

/// Replaces the frame's input and dropped files by what the events make of them. Presses and scrolling on a
/// claimed device are left out; releases never are, so that no button sticks.
void apply_events(std::span<const Event> events, Claims claims, Frame& frame);

} // namespace gloam::platform
