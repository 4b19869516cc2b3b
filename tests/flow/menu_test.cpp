#include "script/playing.h"

#include <gloam/height_field.h>

#include <random>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr glm::u8vec4 green(0, 255, 0, 255);

/// A user, who finds things by looking at the picture.
class Menus : public Playing {
public:
    void wait(int frames = 4) {
        for (; frames > 0; --frames) {
            game->update({.seconds = 1 / fps, .size = size, .input = input});
            input.begin_frame();
        }
    }

    void tap(std::initializer_list<Button> buttons) {
        for (const Button button : buttons) {
            input.press(button);
            input.release(button);
            wait();
        }
    }

    void click(const glm::dvec2& place) {
        input.move_cursor(place);
        tap({Button::mouse_left});
    }

    [[nodiscard]] Image picture() const {
        Image image{size, std::vector(static_cast<std::size_t>(size.width * size.height), glm::u8vec4(0, 0, 90, 255))};
        game->draw_hud(image);
        return image;
    }

    [[nodiscard]] GridRect part_in(const glm::u8vec4& color) const {
        const Image image = picture();
        GridRect box;
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                box.include(image.at(x, y) == color ? GridRect{{x, y}, {1, 1}} : GridRect());
            }
        }
        return box;
    }

    [[nodiscard]] glm::dvec2 within(const glm::u8vec4& color, double share = 0.5) const {
        const GridRect box = part_in(color);
        EXPECT_FALSE(box.empty());
        return glm::dvec2(box.first) + (glm::dvec2(box.size) * glm::dvec2(share, 0.5));
    }

    Size size{480, 360};
    double fps = 60;
};

TEST_F(Menus, KeysAndTheGamepadWorkEachKindOfItem) {
    open(R"(function start()
              menu.open{title = "All", "A label", nil, false,
                menu.button("Off", error, {enabled = false}),
                menu.button("Go", function() print("go") end),
                menu.toggle("Flag", false, print),
                menu.slider("Count", 9, print, {min = 1, max = 10, step = 1}),
                menu.slider("Share", 0.25, print),
                menu.choice("Size", {"small", "large", 3}, "large", print)}
            end)");
    wait();
    using enum Button;
    tap({enter, down, pad_south, left, left, pad_down, right, right, a, s, pad_right, down, right, space, left, down,
         enter});
    EXPECT_THAT(printed, ElementsAre("go", "true", "false", "10", "9", "0.3", "3 3", "small 1", "3 3", "go"));
    tap({up, up});
    input.move_axis(Axis::left_stick_x, -1);
    wait(60);
    EXPECT_EQ(printed.back(), "0.0");
}

TEST_F(Menus, TheMouseClicksAndDragsWhatIsDrawn) {
    open(R"(function start()
              menu.open{color = {0, 1, 0}, anchor = "right", ("Words that wrap. "):rep(9),
                menu.button("Go", function()
                  print("go")
                  menu.open{name = "next", color = {0, 1, 0}, menu.slider("Count", 10, print, {max = 10, step = 1})}
                end)}
            end)");
    wait();
    const glm::dvec2 button = within(green);
    EXPECT_GT(button.x, 280);
    click(button - glm::dvec2(0, 16));
    input.move_cursor(button);
    input.press(Button::mouse_left);
    wait();
    input.move_cursor({0, 0});
    input.release(Button::mouse_left);
    wait();
    EXPECT_THAT(printed, IsEmpty());

    click(button);
    const glm::dvec2 middle = within(green, 0.53);
    click(middle - glm::dvec2(100, 0));
    input.move_cursor(middle);
    input.press(Button::mouse_left);
    wait();
    input.move_cursor({0, 0});
    wait();
    EXPECT_THAT(printed, ElementsAre("go", "5", "0"));
}

TEST_F(Menus, TheyStackAndTheGameGetsNoneOfTheirInput) {
    open(R"(function update()
              if input.pressed("jump") then print("jump") end
              if input.pressed("pause") then
                menu.open{title = "Paused", pauses = false, menu.button("Resume", menu.close),
                          menu.button("Options", menu.options)}
              end
              if menu.current ~= shown then shown = menu.current print(shown) end
            end
            paused_update = update)");
    wait();
    input.press(Button::escape);
    wait(30);
    input.release(Button::escape);
    wait();
    EXPECT_FALSE(game->is_paused());
    tap({Button::down, Button::space});
    EXPECT_TRUE(game->is_paused());
    tap({Button::left, Button::escape, Button::up});
    input.press(Button::space);
    wait(30);
    input.release(Button::space);
    wait();
    EXPECT_THAT(printed, ElementsAre("Paused", "Options", "Paused", "nil"));
    EXPECT_FLOAT_EQ(game->audio().volume("master"), 0.95F);
    tap({Button::space, Button::pad_start, Button::pad_start});
    EXPECT_THAT(printed, ElementsAre("Paused", "Options", "Paused", "nil", "jump", "Paused", "nil"));
}

TEST_F(Menus, OneOutlivesItsEntityAndItsErrors) {
    open(R"(function start(self)
              menu.open{back = false, menu.button("Fail", function() error("oops") end), menu.button("Quit", game.quit)}
              self.entity:destroy()
            end)");
    wait();
    tap({Button::escape, Button::enter, Button::down, Button::enter});
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("main.lua:2: oops")));
    EXPECT_TRUE(game->has_ended());
}

TEST_F(Menus, MistakesAreNamed) {
    check(R"(fails("the nearest is 'title'", menu.open, {titel = "x"})
             fails("entry 1 is no item", menu.open, {{button = "x"}})
             fails("expected a function", menu.button, "x", 3)
             fails("item 1: a slider's max", menu.open, {menu.slider("x", 0, nil, {min = 1})})
             fails("something to choose", menu.open, {menu.choice("x", {})})
             fails("16 menus", function() for index = 1, 17 do menu.open{name = "m" .. index} end end))");
}

TEST_F(Menus, AClickedPlayThroughReplaysAtAnySizeAndFrameRate) {
    folder.write("one.gloam", std::string(R"({"format": "gloam level", "version": 1, "entities": [)") + floor +
                                  R"(, {"id": 1, "player": {}, "script": "one.lua"}]})");
    folder.write("one.lua", R"(function update(self)
          if input.pressed("pause") then menu.open{color = {0, 1, 0}, menu.button("Resume", menu.close)} end
          if self.entity.position:length() > game.carried.goal then
            print(("%a %a %s"):format(scene.time, self.entity.position.z, game.carried.goal))
            menu.open{title = "You win", color = {0, 1, 0}, menu.button("Quit", game.quit)}
          end
        end)");
    const std::string title = R"(function start()
          menu.open{anchor = "left", color = {0, 1, 0},
                    menu.slider("Goal", 4, function(goal) game.load("one.gloam", {goal = goal}) end, {max = 4})}
        end)";
    open(title);
    game->record();
    fps = 47;
    wait();
    click(within(green, 0.53));
    input.press(Button::w);
    wait(20);
    input.release(Button::w);
    tap({Button::escape});
    click(within(green));
    input.press(Button::w);
    wait(100);
    click(within(green));
    ASSERT_TRUE(game->has_ended());
    const std::vector<std::string> played = printed;
    ASSERT_THAT(played, ElementsAre(testing::EndsWith(" 2.0")));
    const Recording recording = game->actions().stop_recording();

    input = {};
    for (const auto& [rate, view] : {std::pair(3.0, Size{100, 900}), std::pair(240.0, Size{3840, 1080})}) {
        open(title);
        game->replay(recording);
        fps = rate;
        size = view;
        wait(static_cast<int>(std::ceil(static_cast<double>(recording.steps) / 60 * rate)));
        EXPECT_EQ(printed, played);
        EXPECT_TRUE(game->has_ended());
    }
}

TEST_F(Menus, TheHudHasImagesAndBars) {
    constexpr glm::u8vec4 red(255, 0, 0, 255);
    save_image(folder / "red.png", Image{{300, 100}, std::vector(30'000, red)});
    open(R"(function start()
              hud.image("icon", "red.png", {anchor = "bottom_right", width = 120})
              hud.bar("health", 0.25, {width = 400, height = 40, color = {0, 1, 0}, background = 0})
              hud.image("lost", "lost.png", {anchor = "center"})
              hud.image("lost", "lost.png", {anchor = "center"})
            end)");
    wait();
    EXPECT_EQ(part_in(red).first, glm::ivec2(412, 332));
    EXPECT_EQ(part_in(red).size, glm::ivec2(60, 20));
    EXPECT_EQ(part_in(green).first, glm::ivec2(8, 8));
    EXPECT_EQ(part_in(green).size, glm::ivec2(50, 20));
    EXPECT_EQ(part_in({255, 0, 255, 255}).size, glm::ivec2(32, 32));
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("lost.png: cannot read")));
}

TEST_F(Menus, AProjectsFontIsUsedAndABrokenOneWarns) {
    const auto width_with = [this](const std::string& bytes) {
        folder.write("font.ttf", bytes);
        open(R"(function start() hud.show("a", "Hámbürg", {font = "font.ttf", size = 120, color = {0, 1, 0}}) end)");
        wait(1);
        return part_in(green).size.x;
    };
    size = {300, 200};
    std::filesystem::copy_file(GLOAM_FONTS "/OpenSans-CondensedBold.ttf", folder / "whole.ttf");
    const std::string whole = folder.read("whole.ttf");
    const int narrow = width_with(whole);
    EXPECT_THAT(take_warnings(), IsEmpty());
    const int usual = width_with(whole.substr(0, whole.size() / 2));
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("font.ttf: the font is truncated or damaged")));
    EXPECT_LT(narrow, usual * 0.95);
    EXPECT_EQ(width_with("<html>"), usual);
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("not a TrueType font")));

    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 60; ++round) {
        std::string damaged = whole;
        for (int change = 0; change < 12; ++change) {
            damaged[random() % (round % 2 == 0 ? 500 : 30'000)] = static_cast<char>(random());
        }
        width_with(damaged);
        refused += static_cast<int>(take_warnings().size());
    }
    EXPECT_GT(refused, 10);
}

} // namespace
} // namespace gloam::test
