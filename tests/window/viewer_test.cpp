#include "window/on_screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace gloam::test {
namespace {

using testing::HasSubstr;

/// Runs `gloam view` on a triangle, in the view that shows its colour unlit.
class Viewer : public OnDesktop {
public:
    void write_model(const std::string& name, std::string_view color) const {
        folder.write(name, fmt::format(R"({{
          "asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
          "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
          "materials": [{{"pbrMetallicRoughness": {{"baseColorFactor": [{}, 1]}}}}],
          "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
          "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
          "buffers": [{{"uri": "triangle.bin", "byteLength": 36}}]}})",
                                       color));
    }

    void write_triangle(const std::array<float, 9>& positions) const {
        folder.write("triangle.bin", {reinterpret_cast<const char*>(positions.data()), sizeof positions});
    }

    void start(const std::string& model, const std::vector<std::string>& options = {}) {
        std::vector<std::string> arguments{GLOAM_PROGRAM, "view", folder / model, "--device=cpu", "--validate"};
        arguments.insert(arguments.end(), {"--size=160x120", "--set=debug.view=base_color"});
        arguments.insert(arguments.end(), {"--set=shadows.enabled=false"});
        arguments.insert(arguments.end(), options.begin(), options.end());
        program.emplace(arguments);
    }

    /// Also hides the panels, which cover so small a window.
    void open(const std::vector<std::string>& options = {}) {
        start("red.gltf", options);
        ASSERT_TRUE(while_running([&] { return (id = desktop->find("red.gltf - Gloam")) != 0; }));
        desktop->move_cursor(80, 118);
        desktop->tap('h');
    }

    testing::AssertionResult while_running(const std::function<bool()>& condition) {
        if (eventually([&] { return program->status() || condition(); }) && !program->status()) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << program->err();
    }

    /// Whether a place below the middle, clear of any message, is that colour.
    [[nodiscard]] bool shows(int channel) const {
        const glm::u8vec4 pixel = desktop->screenshot(id).at(80, 80);
        return pixel[channel] > 200 && pixel.r + pixel.g + pixel.b < 300;
    }

    int exit_status() {
        eventually([&] { return program->status().has_value(); });
        return program->status().value_or(-1);
    }

    static constexpr int red = 0;
    static constexpr int green = 1;
    ScratchFolder folder;
    std::optional<Process> program;
    xcb_window_t id = 0;

protected:
    void SetUp() override {
        OnDesktop::SetUp();
        setenv("XDG_CACHE_HOME", GLOAM_TEST_CACHE, 1);
        write_triangle({-1, -1, 0, 1, -1, 0, 0, 1, 0});
        write_model("red.gltf", "1, 0, 0");
        write_model("green ##%s.gltf", "0, 1, 0");
    }
};

TEST_F(Viewer, ShowsTheSceneUntilItsWindowIsClosed) {
    ASSERT_NO_FATAL_FAILURE(open());
    EXPECT_TRUE(while_running([&] { return shows(red); }));
    desktop->ask_to_close(id);
    EXPECT_EQ(exit_status(), 0);
    EXPECT_EQ(program->err(), "");
}

TEST_F(Viewer, StartsFromTheGivenCameraAndObeysTheMouseAndKeys) {
    ASSERT_NO_FATAL_FAILURE(open({"--eye=0,0,3", "--target=0,0,0"}));
    ASSERT_TRUE(while_running([&] { return shows(red); }));
    // Half an orbit, to the triangle's undrawn back.
    desktop->move_cursor(30, 118);
    desktop->set_button(Desktop::left, true);
    desktop->move_cursor(120, 118);
    desktop->set_button(Desktop::left, false);
    EXPECT_TRUE(while_running([&] { return !shows(red); }));

    desktop->tap('f');
    EXPECT_TRUE(while_running([&] { return shows(red); }));

    desktop->tap('c');
    desktop->set_key('d', true);
    EXPECT_TRUE(while_running([&] { return !shows(red); }));
    desktop->set_key('d', false);

    desktop->tap(Desktop::escape);
    EXPECT_EQ(exit_status(), 0);
}

TEST_F(Viewer, KeepsItsSceneWhenABadFileIsDroppedAndThenOpensAGoodOne) {
    ASSERT_NO_FATAL_FAILURE(open());
    ASSERT_TRUE(while_running([&] { return shows(red); }));
    const Image before = desktop->screenshot(id);

    folder.write("broken.gltf", "{");
    desktop->drop(id, folder / "broken.gltf", [] {});
    EXPECT_TRUE(while_running([&] { return program->err().ends_with('\n'); }));
    EXPECT_THAT(program->err(), HasSubstr("broken.gltf"));
    EXPECT_TRUE(while_running([&] { return desktop->screenshot(id) != before; })) << "no message is shown";
    EXPECT_EQ(desktop->find("red.gltf - Gloam"), id);

    desktop->drop(id, folder / "green ##%s.gltf", [] {});
    EXPECT_TRUE(while_running([&] { return shows(green) && desktop->find("green ##%s.gltf - Gloam") == id; }));
    desktop->ask_to_close(id);
    EXPECT_EQ(exit_status(), 0);
}

TEST_F(Viewer, ReloadsAChangedModelWithItsCameraAndOutlastsAHalfWrittenOne) {
    ASSERT_NO_FATAL_FAILURE(open({"--eye=0,0,1", "--target=0,0,0"}));
    ASSERT_TRUE(while_running([&] { return shows(red); }));
    // A new scene would get a camera that frames the triangle, and does not reach this near its side.
    const auto is_close_up = [&](int channel) { return desktop->screenshot(id).at(135, 115)[channel] > 200; };
    ASSERT_TRUE(while_running([&] { return is_close_up(red); }));

    folder.write("red.gltf", R"({"asset": )");
    EXPECT_TRUE(while_running([&] { return program->err().ends_with('\n'); }));
    EXPECT_THAT(program->err(), HasSubstr("red.gltf"));
    EXPECT_TRUE(while_running([&] { return is_close_up(red); }));

    write_model("red.gltf", "0, 1, 0");
    ASSERT_TRUE(while_running([&] { return shows(green); }));
    EXPECT_TRUE(while_running([&] { return is_close_up(green); }));

    write_triangle({-1, -1, 0, 0, 1, 0, 1, -1, 0}); // It now faces away.
    EXPECT_TRUE(while_running([&] { return !is_close_up(green); }));
    desktop->ask_to_close(id);
    EXPECT_EQ(exit_status(), 0);
    EXPECT_EQ(std::ranges::count(program->err(), '\n'), 1) << program->err();
}

TEST_F(Viewer, RefusesBadInputThatShowsOnlyOnceTheSceneIsRead) {
    start("red.gltf", {"--animation=walk"});
    EXPECT_EQ(exit_status(), 2);
    EXPECT_THAT(program->err(), testing::MatchesRegex("gloam: error: --animation: [^\n]+\n"));
}

TEST_F(Viewer, RefusesAMissingFile) {
    start("missing.gltf");
    EXPECT_EQ(exit_status(), 2);
    EXPECT_THAT(program->err(), HasSubstr("missing.gltf"));
}

} // namespace
} // namespace gloam::test
