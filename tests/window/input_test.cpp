#include "platform/buttons.h"
#include "platform/events.h"

#include <GLFW/glfw3.h>
#include <gmock/gmock.h>

#include <vector>

namespace gloam::platform {
namespace {

void apply(Frame& frame, const std::vector<Event>& events, Claims claims = {}) {
    apply_events(events, claims, frame);
}

TEST(Input, APressShowsForOneFrameAndIsHeldUntilReleased) {
    Input input;
    input.press(Button::w);
    EXPECT_TRUE(input.pressed(Button::w) && input.held(Button::w));
    EXPECT_FALSE(input.held(Button::s));

    input.begin_frame();
    input.press(Button::w);
    EXPECT_TRUE(input.held(Button::w));
    EXPECT_FALSE(input.pressed(Button::w));

    input.release(Button::w);
    EXPECT_TRUE(input.released(Button::w));
    input.begin_frame();
    EXPECT_FALSE(input.held(Button::w) || input.released(Button::w));
}

TEST(Input, ATapWithinOneFrameIsNotLost) {
    Frame frame;
    apply(frame, {ButtonEvent{Button::space, true}, ButtonEvent{Button::space, false}});
    EXPECT_TRUE(frame.input.pressed(Button::space) && frame.input.released(Button::space));
    EXPECT_FALSE(frame.input.held(Button::space));
}

TEST(Input, ADragIsOnlyTheMovementWhileTheButtonIsDown) {
    Frame frame;
    apply(frame, {CursorEvent{{100, 100}}, ButtonEvent{Button::mouse_left, true}, CursorEvent{{110, 95}},
                  ButtonEvent{Button::mouse_left, false}, CursorEvent{{300, 300}}});
    EXPECT_EQ(frame.input.drag(Button::mouse_left), glm::dvec2(10, -5));
    EXPECT_EQ(frame.input.drag(Button::mouse_right), glm::dvec2(0));
    EXPECT_EQ(frame.input.cursor(), glm::dvec2(300, 300));
}

TEST(Input, ScrollingAndDropsLastOneFrame) {
    Frame frame;
    apply(frame, {ScrollEvent{{0, 1}}, DropEvent{"a.glb"}, ScrollEvent{{0, 2}}});
    EXPECT_EQ(frame.input.scroll(), glm::dvec2(0, 3));
    EXPECT_THAT(frame.dropped_files, testing::ElementsAre("a.glb"));

    apply(frame, {});
    EXPECT_EQ(frame.input.scroll(), glm::dvec2(0));
    EXPECT_THAT(frame.dropped_files, testing::IsEmpty());
}

TEST(Input, AClaimedMouseLeavesTheKeysAlone) {
    Frame frame;
    apply(frame, {ButtonEvent{Button::mouse_left, true}, ScrollEvent{{0, 1}}, ButtonEvent{Button::w, true}},
          {.mouse = true});
    EXPECT_FALSE(frame.input.held(Button::mouse_left));
    EXPECT_EQ(frame.input.scroll(), glm::dvec2(0));
    EXPECT_TRUE(frame.input.held(Button::w));
}

TEST(Input, AKeyReleasedWhileClaimedDoesNotStick) {
    Frame frame;
    apply(frame, {ButtonEvent{Button::w, true}});
    apply(frame, {ButtonEvent{Button::w, false}, ButtonEvent{Button::a, true}, ButtonEvent{Button::a, false}},
          {.keyboard = true});
    EXPECT_FALSE(frame.input.held(Button::w));
    EXPECT_FALSE(frame.input.pressed(Button::a) || frame.input.released(Button::a));
}

TEST(Buttons, EachHasExactlyOneCode) {
    std::vector<int> codes(static_cast<std::size_t>(Button::mouse_forward) + 1);
    for (int code = GLFW_KEY_UNKNOWN; code <= GLFW_KEY_LAST; ++code) {
        for (const std::optional button : {key_button(code), mouse_button(code)}) {
            if (button) {
                ++codes.at(static_cast<std::size_t>(*button));
            }
        }
    }
    EXPECT_THAT(codes, testing::Each(1));
}

TEST(Buttons, RunsEndWhereGlfwsDo) {
    EXPECT_EQ(key_button(GLFW_KEY_Z), Button::z);
    EXPECT_EQ(key_button(GLFW_KEY_9), Button::digit_9);
    EXPECT_EQ(key_button(GLFW_KEY_F12), Button::f12);
    EXPECT_EQ(key_button(GLFW_KEY_F13), std::nullopt);
    EXPECT_EQ(key_button(GLFW_KEY_KP_SUBTRACT), Button::keypad_subtract);
    EXPECT_EQ(key_button(GLFW_KEY_KP_ENTER), Button::keypad_enter);
    EXPECT_EQ(key_button(GLFW_KEY_NUM_LOCK), Button::num_lock);
    EXPECT_EQ(key_button(GLFW_KEY_PAUSE), Button::pause);
    EXPECT_EQ(mouse_button(GLFW_MOUSE_BUTTON_MIDDLE), Button::mouse_middle);
}

} // namespace
} // namespace gloam::platform
