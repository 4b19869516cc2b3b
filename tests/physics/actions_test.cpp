#include "physics/yard.h"
#include "platform/gamepads.h"
#include "support/scratch_folder.h"

#include <GLFW/glfw3.h>

namespace gloam::test {
namespace {

class Acting : public testing::Test {
public:
    void feed(const std::vector<platform::Event>& events) {
        platform::apply_events(events, {}, frame);
        actions.update(frame.input);
    }

    /// Whether the action is pressed in each of the next steps.
    std::vector<bool> presses(std::string_view action, std::size_t steps) {
        std::vector<bool> all;
        while (all.size() < steps) {
            actions.step(step_seconds);
            all.push_back(actions.pressed(action));
        }
        return all;
    }

    [[nodiscard]] Recording load(std::string_view text) const {
        folder.write("run.txt", text);
        return load_recording(folder / "run.txt");
    }

    Actions actions = Actions::standard();
    Frame frame;
    ScratchFolder folder;
};

using platform::AxisEvent;
using platform::ButtonEvent;

TEST_F(Acting, CountsEachPressOnceHoweverFramesAndStepsFall) {
    feed({ButtonEvent{Button::space, true}, ButtonEvent{Button::space, false}});
    feed({});
    EXPECT_EQ(presses("jump", 3), std::vector({true, false, false}));
    feed({ButtonEvent{Button::space, true}});
    EXPECT_EQ(presses("jump", 3), std::vector({true, false, false}));
    EXPECT_TRUE(actions.held("jump"));
    feed({ButtonEvent{Button::space, false}, ButtonEvent{Button::space, true}});
    EXPECT_EQ(presses("jump", 3), std::vector({false, true, false}));
    feed({ButtonEvent{Button::space, false}});
    actions.step(step_seconds);
    EXPECT_TRUE(actions.released("jump"));
}

TEST_F(Acting, GivesEachCountOfTheMouseToOneStep) {
    feed({AxisEvent{Axis::mouse_x, 10}, AxisEvent{Axis::mouse_x, 5}});
    feed({AxisEvent{Axis::mouse_x, 5}});
    actions.step(0.01);
    EXPECT_DOUBLE_EQ(actions.value("look_x") * 0.01, 2);
    actions.step(0.01);
    EXPECT_EQ(actions.value("look_x"), 0);
}

TEST_F(Acting, ReadsAGamepadThroughARoundDeadZone) {
    GLFWgamepadstate state{.axes = {0.1F, -0.1F, 0, 0, -1, 1}};
    state.buttons[GLFW_GAMEPAD_BUTTON_DPAD_LEFT] = GLFW_PRESS;
    platform::Gamepad before;
    const auto poll = [&] {
        platform::Gamepad now;
        now.include(state);
        std::vector<platform::Event> events;
        add_changes(std::exchange(before, now), now, events);
        feed(events);
        actions.step(step_seconds);
    };
    actions.bind("fire", {{Axis::right_trigger}, {Axis::left_trigger}});
    poll();
    EXPECT_EQ(frame.input.pressed_buttons(), std::vector{Button::pad_left});
    EXPECT_EQ(actions.value("move_x"), 0);
    EXPECT_EQ(actions.value("fire"), 1);
    state.axes[1] = -0.995F;
    poll();
    EXPECT_NEAR(actions.value("move_x"), 0.1, 1e-3);
    EXPECT_NEAR(actions.value("move_y"), 0.995, 1e-3);
    EXPECT_TRUE(actions.held("fire"));
}

TEST_F(Acting, RebindsFromText) {
    for (const std::string& name : actions.names()) {
        for (const InputBinding& binding : actions.bindings(name)) {
            EXPECT_EQ(InputBinding::parse(binding.text()), binding);
        }
    }
    actions.bind("jump", {InputBinding::parse(" Mouse_Right * 2")});
    feed({ButtonEvent{Button::space, true}, ButtonEvent{Button::mouse_right, true}});
    actions.step(step_seconds);
    EXPECT_EQ(actions.value("jump"), 2);
    EXPECT_THAT([] { InputBinding::parse("spce"); }, refuses("the nearest is 'space'"));
    EXPECT_THAT([] { InputBinding::parse("w*nan"); }, refuses("scale"));
    EXPECT_THAT([&] { actions.bind("my jump", {}); }, refuses("a to z"));
    EXPECT_THAT([&] { return actions.value("fly"); }, refuses("there are jump, look_x"));
}

TEST_F(Acting, ReplaysInPlaceOfInputAndThenHandsBack) {
    actions.replay(
        load("\xEF\xBB\xBF# a test\r\ngloam-recording 1\r\n\r\nrate\t60 \r1  jump 1 # up\r\n2 jump 0\r\nend 4"));
    feed({ButtonEvent{Button::space, true}});
    EXPECT_THAT([&] { actions.step(0.01); }, refuses("60 steps a second, not 100"));
    EXPECT_EQ(presses("jump", 5), std::vector({false, true, false, false, true}));
    EXPECT_THAT([&] { actions.replay({.steps = 1, .changes = {{0, "fly", 1}}}); }, refuses("no action 'fly'"));
}

TEST_F(Acting, SavesExactValuesAndNamesTheFaultsOfAFile) {
    const Recording recording{90, 7, {{0, "look_x", 0.1 + 0.2}, {6, "look_x", -1e-300}}};
    save_recording(folder / "saved.txt", recording);
    EXPECT_EQ(load_recording(folder / "saved.txt"), recording);

    const std::string head = "gloam-recording 1\nrate 60\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "run.txt: the file is empty"},
        {"{}", "line 1: expected 'gloam-recording'"},
        {"gloam-recording 2", "line 1: it is of version 2"},
        {"gloam-recording 1\nrate 0", "line 2: the rate"},
        {head + "0 jump 1\n", "cut short"},
        {head + "0 jump 0,5\nend 1", "line 3: expected a number"},
        {head + "0 jump inf\nend 1", "line 3: a value must"},
        {head + "-1 jump 1\nend 1", "line 3: expected a step's number"},
        {head + "3 jump 1\n2 jump 0\nend 9", "line 4: step 2 comes after step 3"},
        {head + "3 jump 1\nend 3", "line 4: it ends after 3 steps"},
        {head + "end 3\n4 jump 1", "line 4: nothing may follow"}};
    for (const auto& bad : cases) {
        EXPECT_THAT([&] { return load(bad.first); }, refuses(bad.second));
    }
}

} // namespace
} // namespace gloam::test
