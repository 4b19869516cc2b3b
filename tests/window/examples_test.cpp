#include "scenes/scenes.h"
#include "window/on_screen.h"

#include <algorithm>

namespace gloam::test {
namespace {

bool is_plain(const Image& picture) {
    return std::ranges::count(picture.pixels, picture.pixels.front()) == std::ssize(picture.pixels);
}

/// Shares the engine of the window tests, and needs no display.
class ExampleScene : public testing::TestWithParam<std::string> {
public:
    // NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name
    static void TearDownTestSuite() { OnScreen::TearDownTestSuite(); }
};

void expect_what_it_says(const std::string& name, const Scene& scene) {
    if (name == "physics") {
        EXPECT_LT(scene.find("crate 3").world_position().y, 2) << "it has fallen";
    } else if (name == "water") {
        EXPECT_NEAR(scene.find("raft").world_position().y, 0, 0.5);
    } else if (name == "navigation") {
        EXPECT_EQ(Navigation(scene).agent_state(scene.find("walker")).status, AgentStatus::arrived);
    }
}

TEST_P(ExampleScene, RunsAndIsDrawn) {
    Scene scene = examples::scenes.at(GetParam())(OnScreen::engine());
    scene.settings().quality = Quality::low;
    scene.settings().gi.mode = GetParam() == "lighting" || GetParam() == "extensions" ? GiMode::traced : GiMode::off;
    scene.settings().cloth.substeps = 2;
    scene.update(4);
    expect_what_it_says(GetParam(), scene);
    Renderer renderer = OnScreen::engine().create_renderer({.size = {32, 18}});
    renderer.draw(scene, scene.camera());
    EXPECT_FALSE(is_plain(renderer.picture()));
}

std::vector<std::string> example_scene_names() {
    std::vector<std::string> names;
    names.reserve(examples::scenes.size());
    for (const auto& [name, make] : examples::scenes) {
        names.push_back(name);
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(All, ExampleScene, testing::ValuesIn(example_scene_names()),
                         [](const auto& test) { return test.param; });

class ExampleProgram : public OnDesktop {
public:
    ExampleProgram() {
        std::filesystem::create_directory(folder / "quest");
        folder.write("quest/main.gloam", R"({"format": "gloam level", "version": 1, "game": {"title": "Quest"},
            "settings": {"debug.view": "base_color", "shadows.enabled": false, "gi.mode": "off"},
            "entities": [{"id": 1, "mesh": {"shape": "floor", "size": [8, 1, 8]}}]})");
    }

    /// In the scratch folder, which is also its home. It reaches no real audio device.
    [[nodiscard]] std::vector<std::string> command(const std::filesystem::path& program,
                                                   std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.begin(), {"env", "-C", folder.path(), "XDG_DATA_HOME=" + folder.path().string(),
                                             std::string("XDG_CACHE_HOME=") + GLOAM_TEST_CACHE, "ALSOFT_DRIVERS=null",
                                             GLOAM_PROGRAMS_FOLDER / program});
        return arguments;
    }

    static void expect_success(Process& process) {
        ASSERT_TRUE(eventually([&] { return process.status().has_value(); }));
        EXPECT_EQ(process.status(), 0) << process.err();
    }

    /// Waits for a picture in its window, and closes that.
    void watch(const std::vector<std::string>& arguments, std::string_view title) const {
        desktop->set_dots_per_inch(12); // so that the window has an eighth of its width
        Process process(arguments);
        ASSERT_TRUE(eventually([&] { return process.status() || desktop->find(title) != 0; }));
        ASSERT_FALSE(process.status()) << process.err();
        const xcb_window_t id = desktop->find(title);
        ASSERT_TRUE(eventually([&] { return process.status() || !is_plain(desktop->screenshot(id)); }));
        ASSERT_FALSE(process.status()) << process.err();
        desktop->ask_to_close(id);
        expect_success(process);
    }

    ScratchFolder folder;
};

TEST_F(ExampleProgram, Hello) {
    watch(command("hello", {"quest/main.gloam"}), "Atrium");
}

TEST_F(ExampleProgram, Play) {
    watch(command("play", {"quest/main.gloam"}), "Play");
}

TEST_F(ExampleProgram, ThirdPerson) {
    watch(command("third_person", {"quest/main.gloam"}), "Third person");
}

TEST_F(ExampleProgram, Tour) {
    watch(command("tour", {"animation"}), "Tour");
}

TEST_F(ExampleProgram, Still) {
    Process still(command("still"));
    expect_success(still);
    const Image picture = load_image(folder / "still.png");
    const glm::u8vec4 ball = picture.at(picture.size.width / 2, picture.size.height * 2 / 5);
    EXPECT_GT(ball.r, ball.b + 30);
}

TEST_F(ExampleProgram, Sound) {
    Process sound(command("sound"));
    expect_success(sound);
}

TEST_F(ExampleProgram, Ship) {
    Process ship(command("ship", {"quest", "out"}));
    expect_success(ship);
    std::filesystem::remove_all(folder / "quest");
    watch(command(folder / "out/quest"), "Quest");
}

} // namespace
} // namespace gloam::test
