#include "window/on_screen.h"

#include <array>
#include <stdexcept>

namespace gloam::test {
namespace {

/// One field, of any type.
template <class T>
struct Single {
    std::string key;
    T value;
    FieldInfo info{};

    void reflect(Fields& fields) { fields.add(key, &value, info); }
};

/// One choice, with any names.
struct Names {
    std::vector<std::string_view> names;

    void reflect(Fields& fields) const {
        fields.add("name", FieldChoice{.names = names, .get = [] { return 0; }, .set = [](int) {}}, {});
    }
};

class Panels : public OnScreen {
public:
    // Places in a panel at the top left of the window, with whichever font.
    static constexpr int label_x = 30;
    static constexpr int control_x = 140;
    static constexpr int control_end_x = 180;
    static constexpr int title_y = 29;
    static constexpr int row_height = 23;

    void show(const std::function<void(Panel&)>& contents, const std::string& title = "Panel") {
        panels = [=, this] { window->panel({.title = title, .corner = PanelCorner::top_left}, contents); };
        settle();
    }

    template <class T>
    void edit(T& object) {
        show([&](Panel& panel) { changes += panel.edit(Fields(object)) ? 1 : 0; });
    }

    /// Row 0 is the title.
    void click(int x, int row) {
        desktop->move_cursor(x, title_y + (row * row_height));
        desktop->click(Desktop::left);
        settle();
    }

    void type_into_first_row(std::string_view text) {
        desktop->set_key(Desktop::control, true);
        click(control_end_x, 1);
        desktop->set_key(Desktop::control, false);
        for (const char letter : text) {
            desktop->tap(static_cast<xcb_keysym_t>(letter));
            EXPECT_FALSE(step().input.pressed(Button::digit_9));
            step();
        }
        desktop->tap(Desktop::enter);
        settle();
    }

    int changes = 0;

protected:
    void SetUp() override {
        OnScreen::SetUp();
        if (!IsSkipped()) {
            open({240, 160});
        }
    }
};

TEST_F(Panels, TakeTheClicksThatLandOnThem) {
    int clicks = 0;
    show([&](Panel& panel) { clicks += panel.button("Button") ? 1 : 0; });
    desktop->move_cursor(label_x, title_y + row_height);
    desktop->click(Desktop::left);
    EXPECT_TRUE(until([&](const Frame& frame) {
        EXPECT_FALSE(frame.input.pressed(Button::mouse_left));
        return clicks == 1;
    }));

    desktop->move_cursor(label_x, 150);
    desktop->click(Desktop::left);
    EXPECT_TRUE(until([](const Frame& frame) { return frame.input.pressed(Button::mouse_left); }));
    EXPECT_EQ(clicks, 1);
}

TEST_F(Panels, FoldAtAClickOnTheirTitle) {
    bool listed = false;
    show([&](Panel&) { listed = true; });
    EXPECT_TRUE(listed);
    click(label_x, 0);
    listed = false;
    step();
    EXPECT_FALSE(listed);
}

TEST_F(Panels, SwitchABool) {
    Single<bool> field{"on", false};
    edit(field);
    click(control_end_x, 1);
    EXPECT_TRUE(field.value);
    EXPECT_EQ(changes, 1);
}

TEST_F(Panels, PickAChoiceFromAList) {
    Single<Quality> field{"quality", Quality::high};
    edit(field);
    click(control_x, 1);
    click(control_x, 2);
    EXPECT_EQ(field.value, Quality::low);
}

TEST_F(Panels, KeepTheEscapeThatClosesAList) {
    Single<Quality> field{"quality", Quality::high};
    edit(field);
    click(control_x, 1);
    desktop->tap(Desktop::escape);
    for (int frame = 0; frame < 4; ++frame) {
        EXPECT_FALSE(step().input.pressed(Button::escape));
    }
    desktop->tap(Desktop::escape);
    EXPECT_TRUE(until([](const Frame& frame) { return frame.input.pressed(Button::escape); }));
    EXPECT_EQ(changes, 0);
}

TEST_F(Panels, FoldAGroupUntilItIsOpened) {
    Single<bool> field{"group.on", false};
    edit(field);
    click(control_end_x, 2);
    EXPECT_FALSE(field.value);
    click(label_x, 1);
    click(control_end_x, 2);
    EXPECT_TRUE(field.value);
}

TEST_F(Panels, KeepATypedNumberInRangeAndFromTheProgram) {
    Single<float> field{"angle", 10, {.min = 0, .max = 90}};
    edit(field);
    type_into_first_row("1.25");
    EXPECT_EQ(field.value, 1.25F);
    type_into_first_row("999");
    EXPECT_EQ(field.value, 90);
    type_into_first_row("nan");
    EXPECT_EQ(field.value, 90);
}

TEST_F(Panels, KeepAnUnlimitedNumberFinite) {
    Single<float> field{"scale", 1};
    edit(field);
    type_into_first_row("1e99");
    EXPECT_EQ(field.value, std::numeric_limits<float>::max());
}

TEST_F(Panels, RememberANumberWhileItIsAuto) {
    Single<std::optional<int>> field{"count", 7, {.min = 1, .max = 16}};
    edit(field);
    click(control_x, 1);
    EXPECT_EQ(field.value, std::nullopt);
    click(control_x, 1);
    EXPECT_EQ(field.value, 7);
}

TEST_F(Panels, ScaleABrightColourWithoutChangingItsTint) {
    Single<glm::vec3> field{"color", {1000, 2000, 4000}, {.min = 0, .max = 1e9, .is_color = true}};
    edit(field);
    type_into_first_row("8");
    EXPECT_EQ(field.value, glm::vec3(2, 4, 8));
}

TEST_F(Panels, ChangeNothingByBeingShown) {
    SpotLight light{.color = {0.123F, 4.5F, 0}, .candela = 123.456F, .range = 1e-3F};
    edit(light);
    EXPECT_EQ(changes, 0);
    EXPECT_EQ(light.color, glm::vec3(0.123F, 4.5F, 0));
    EXPECT_EQ(light.candela, 123.456F);
}

TEST_F(Panels, ShowTextAsItIs) {
    using Use = std::function<void(Panel&, const std::string&)>;
    const auto uses = std::to_array<Use>({
        [](Panel& panel, const std::string& text) { panel.text(text); },
        [](Panel& panel, const std::string& text) { panel.value(text, ""); },
        [](Panel& panel, const std::string& text) { panel.value("", text); },
        [](Panel& panel, const std::string& text) { EXPECT_FALSE(panel.button(text)); },
        [](Panel& panel, const std::string& text) { EXPECT_TRUE(panel.section(text)); },
        [](Panel& panel, const std::string& text) {
            Single<float> field{"x", 1, {.unit = text}};
            panel.edit(Fields(field));
        },
        [](Panel& panel, const std::string& text) {
            Names choice{{text}};
            panel.edit(Fields(choice));
        },
    });
    // Read as a format, or as a label with an ID, these two would look alike.
    const std::array<std::string, 2> texts{"##%%", "##%"};
    const auto picture = [&](const std::function<void(Panel&)>& contents, const std::string& title) {
        show(contents, title);
        return desktop->screenshot(id);
    };
    for (int index = 0; const Use& use : uses) {
        EXPECT_FALSE(picture([&](Panel& panel) { use(panel, texts[0]); }, "Panel") ==
                     picture([&](Panel& panel) { use(panel, texts[1]); }, "Panel"))
            << index;
        ++index;
    }
    EXPECT_FALSE(picture([](Panel&) {}, texts[0]) == picture([](Panel&) {}, texts[1]));
}

TEST_F(Panels, PlotThePassesThatTheyAreGiven) {
    FrameStats stats;
    show([&](Panel& panel) { panel.plot(stats); });
    const Image empty = desktop->screenshot(id);
    stats.passes = {{"raster", 2}, {"lighting", 0}};
    EXPECT_FALSE(screenshot() == empty);
}

TEST_F(Panels, GrowOnADenseDisplay) {
    const auto covered_pixels = [&] {
        panels = [] {};
        const Image bare = screenshot();
        show([](Panel& panel) { panel.text("Text"); });
        const Image covered = desktop->screenshot(id);
        double count = 0;
        for (std::size_t pixel = 0; pixel < bare.pixels.size(); ++pixel) {
            count += bare.pixels[pixel] != covered.pixels[pixel] ? 1 : 0;
        }
        return count;
    };
    const double ordinary = covered_pixels();
    desktop->set_dots_per_inch(192);
    open({240, 160});
    EXPECT_EQ(step().size, Size(480, 320));
    EXPECT_NEAR(covered_pixels() / ordinary, 4, 0.2);
}

TEST_F(Panels, CarryOnAfterTheirContentsThrow) {
    const auto contents = [](Panel& panel) { panel.text("Text"); };
    show(contents);
    const Image before = desktop->screenshot(id);
    EXPECT_THROW(show([](Panel&) { throw std::runtime_error("failed"); }), std::runtime_error);
    EXPECT_THROW(show([&](Panel&) { window->draw(scene, camera); }), Error);
    show(contents);
    EXPECT_TRUE(desktop->screenshot(id) == before);
}

TEST_F(Panels, ShowABlendSpaceLive) {
    Entity figure = scene.add();
    AnimationState ground{.name = "ground", .x = "direction", .y = "speed", .axes = BlendAxes::direction_speed};
    ground.clips = {{"idle"}, {"walk", 0, 1.5}, {"run", 0, 5}, {"left", 90, 3}, {"right", -90, 3}, {"%s##", 180, 2}};
    for (const BlendClip& place : ground.clips) {
        figure.add_clip(Clip({.name = place.clip}));
    }
    Animator animator(figure, {.layers = {{.states = {ground}}}, .parameters = {{"direction", 30}, {"speed", 2.5}}});
    open({320, 480});
    show([&](Panel& panel) { panel.plot(animator.blend()); });

    // The heavy clips are marked in the accent colour, so its mean place follows the point.
    const auto accent_x = [this] {
        const Image picture = screenshot();
        glm::dvec2 sum(0);
        for (int index = 0; const glm::u8vec4& pixel : picture.pixels) {
            sum += pixel.r > 230 && pixel.b < 110 ? glm::dvec2(index % picture.size.width, 1) : glm::dvec2(0);
            ++index;
        }
        return sum.x / sum.y;
    };
    const double to_the_left = accent_x();
    animator.set("direction", -60);
    scene.update(0.1);
    settle();
    EXPECT_GT(accent_x(), to_the_left + 10);
}

} // namespace
} // namespace gloam::test
