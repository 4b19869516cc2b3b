// The GPU runs out of memory, or is lost. See fault_layer.cpp.

#include "support/validation.h"
#include "window/desktop.h"

#include <gloam/gloam.h>

#include <gmock/gmock.h>

#include <cstdlib>
#include <optional>

namespace gloam::test {
namespace {

using testing::HasSubstr;

/// Puts the layer under this process and those that it starts.
class Faults : public testing::Test {
public:
    Faults() {
        layer_.write("layer.json", R"({"file_format_version": "1.2.0", "layer": {"name": "VK_LAYER_GLOAM_faults",
            "type": "GLOBAL", "api_version": "1.3.0", "implementation_version": "1", "description": "Fails on demand",
            "library_path": ")" GLOAM_FAULT_LAYER R"("}})");
        static const char* const first_path = std::getenv("VK_ADD_LAYER_PATH");
        static const std::string others = first_path != nullptr ? std::string(":") + first_path : "";
        setenv("VK_ADD_LAYER_PATH", (layer_.path().string() + others).c_str(), 1);
        setenv("VK_INSTANCE_LAYERS", "VK_LAYER_GLOAM_faults", 1);
        setenv("GLOAM_FAULT_ORDERS", (layer_ / "orders").c_str(), 1);
        setenv("XDG_CACHE_HOME", GLOAM_TEST_CACHE, 1);
        setenv("XDG_CONFIG_HOME", layer_.path().c_str(), 1);
        setenv("XDG_DATA_HOME", layer_.path().c_str(), 1);
    }

    void order(const std::string& text) const {
        layer_.write("draft", text);
        std::filesystem::rename(layer_ / "draft", layer_ / "orders");
    }

private:
    ScratchFolder layer_;
};

Scene furnished_scene(const Engine& engine) {
    Scene scene = engine.create_scene();
    scene.settings().gi.mode = GiMode::off;
    scene.settings().shadows.resolution = 64;
    scene.settings().shadows.atlas = 256;
    const Texture red(Image{{1, 1}, {{255, 0, 0, 255}}});
    scene.add(MeshInstance{Mesh(shapes::box()), Material({.base_color_map = {red}})});
    scene.add(MeshInstance{Mesh(shapes::plane({4, 4}))}, {.position = {0, -0.5, 0}});
    scene.add(Sun{.direction = {-1, -2, -1}, .lux = 1000});
    scene.add(PointLight{.candela = 5000}, {.position = {0, 2, 1}});
    return scene;
}

TEST_F(Faults, WhicheverAllocationFailsTheNextPictureIsRight) {
    Engine engine({.device = "cpu", .validation = true, .on_message = fail_on_message});
    const Camera camera{.eye = {2, 2, 3}, .target = {0, 0, 0}};
    const RendererSettings tiny{.size = {16, 12}};
    const Image expected = engine.create_renderer(tiny).render(furnished_scene(engine), camera, {.frames = 1});
    const int stride = std::getenv("GLOAM_SOAK") != nullptr ? 1 : 5;
    int allowed = 0;
    for (bool has_failed = true; has_failed && !HasFailure(); allowed += stride) {
        const Scene scene = furnished_scene(engine);
        Renderer renderer = engine.create_renderer(tiny);
        order("memory " + std::to_string(allowed));
        try {
            EXPECT_TRUE(renderer.render(scene, camera, {.frames = 1}).pixels == expected.pixels);
            has_failed = false;
        } catch (const SystemError& error) {
            EXPECT_THAT(error.what(), HasSubstr("the GPU is out of memory"));
        }
        order("none");
        EXPECT_TRUE(renderer.render(scene, camera, {.frames = 1}).pixels == expected.pixels) << "after " << allowed;
    }
    EXPECT_GT(allowed, 30);
}

struct Fault {
    const char* kind;
    const char* message;
};

std::ostream& operator<<(std::ostream& stream, const Fault& fault) {
    return stream << fault.kind;
}

class FailingProgram : public Faults, public testing::WithParamInterface<Fault> {
public:
    FailingProgram() {
        folder.write("main.gloam", R"({"format": "gloam level", "version": 1, "game": {"title": "Doomed"},
            "settings": {"gi.mode": "off", "shadows.enabled": false, "sky.mode": "uniform", "post.exposure": 12,
                         "post.anti_aliasing": "none", "post.bloom.enabled": false}, "entities": []})");
    }

    void start(const char* command, const std::vector<std::string>& more = {}) {
        std::vector<std::string> arguments{GLOAM_PROGRAM, command, folder / "main.gloam", "--device=cpu",
                                           "--size=480x360"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        // ImGui's backend cannot be shut down after a failure, so its few hundred bytes are left to the system.
        setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
        program.emplace(arguments);
    }

    /// Until a window of that title shows something.
    testing::AssertionResult wait_for(const Desktop& desktop, std::string_view title) {
        eventually([&] {
            window = desktop.find(title);
            return program->status() || (window != 0 && desktop.screenshot(window).at(2, 2).b != 0);
        });
        return program->status() || window == 0 ? testing::AssertionFailure() << program->err()
                                                : testing::AssertionSuccess();
    }

    /// A new size needs new images.
    void fail_in_window(const Desktop& desktop) const {
        order(std::string(GetParam().kind) + " 0");
        desktop.place(window, 0, {400, 300});
    }

    void expect_clear_failure() {
        ASSERT_TRUE(eventually([&] { return program->status().has_value(); }));
        EXPECT_EQ(program->status(), 1);
        EXPECT_THAT(program->err(), testing::ContainsRegex(std::string("gloam: error: cannot [^\n]+: ") +
                                                           GetParam().message + "[^\n]*\n$"));
    }

    ScratchFolder folder;
    std::optional<Process> program;
    xcb_window_t window = 0;
};

TEST_P(FailingProgram, RenderSaysWhyAndWritesNothing) {
    order(std::string(GetParam().kind) + " 3");
    start("render", {"-o", folder / "out.png"});
    expect_clear_failure();
    EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
}

TEST_P(FailingProgram, ViewAndPlaySayWhy) {
    const Desktop* desktop = Desktop::get();
    if (desktop == nullptr) {
        GTEST_SKIP() << "Xvfb is not installed";
    }
    for (const auto& [command, title] : {std::pair("view", "main.gloam - Gloam"), std::pair("play", "Doomed")}) {
        SCOPED_TRACE(command);
        start(command);
        ASSERT_TRUE(wait_for(*desktop, title));
        fail_in_window(*desktop);
        expect_clear_failure();
    }
}

TEST_P(FailingProgram, TheEditorSavesARecoveryFile) {
    const Desktop* desktop = Desktop::get();
    if (desktop == nullptr) {
        GTEST_SKIP() << "Xvfb is not installed";
    }
    const std::string before = folder.read("main.gloam");
    start("edit");
    ASSERT_TRUE(wait_for(*desktop, "main.gloam - Gloam"));
    desktop->move_cursor(240, 200);
    desktop->set_key(Desktop::shift, true);
    desktop->tap('a');
    desktop->set_key(Desktop::shift, false);
    for (const xcb_keysym_t key : std::initializer_list<xcb_keysym_t>{'b', 'o', 'x', Desktop::enter}) {
        desktop->tap(key);
    }
    ASSERT_TRUE(wait_for(*desktop, "*main.gloam - Gloam"));
    fail_in_window(*desktop);
    expect_clear_failure();
    EXPECT_THAT(program->err(),
                HasSubstr("unsaved changes are kept in " + (folder / "main.gloam.~autosave~").string()));
    EXPECT_THAT(folder.read("main.gloam.~autosave~"), HasSubstr("box"));
    EXPECT_EQ(folder.read("main.gloam"), before);
}

INSTANTIATE_TEST_SUITE_P(, FailingProgram,
                         testing::Values(Fault{"memory", "the GPU is out of memory"},
                                         Fault{"device", "the device was lost"}),
                         testing::PrintToStringParamName());

} // namespace
} // namespace gloam::test
