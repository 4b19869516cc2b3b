#include "platform/events.h"

#include "platform/buttons.h"

namespace gloam::platform {
namespace {

struct Applier {
    Claims claims;
    Frame* frame;

    void operator()(const ButtonEvent& event) const {
        const bool claimed = is_on_mouse(event.button) ? claims.mouse : claims.keyboard && !is_on_gamepad(event.button);
        if (!event.down) {
            frame->input.release(event.button);
        } else if (!claimed) {
            frame->input.press(event.button);
        }
    }
    void operator()(const CursorEvent& event) const { frame->input.move_cursor(event.place); }
    void operator()(const ScrollEvent& event) const {
        if (!claims.mouse) {
            frame->input.add_scroll(event.notches);
        }
    }
    void operator()(const AxisEvent& event) const { frame->input.move_axis(event.axis, event.value); }
    void operator()(const DropEvent& event) const { frame->dropped_files.push_back(event.file); }
};

} // namespace

void apply_events(std::span<const Event> events, Claims claims, Frame& frame) {
    frame.input.begin_frame();
    frame.dropped_files.clear();
    for (const Event& event : events) {
        std::visit(Applier{claims, &frame}, event);
    }
}

} // namespace gloam::platform
