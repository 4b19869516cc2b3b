#include "window/on_screen.h"

namespace gloam::test {
namespace {

/// A suite shares it, since compiling the shaders takes longer than any test.
std::optional<Engine> shared_engine;

} // namespace

void OnDesktop::SetUp() {
    desktop = Desktop::get();
    if (desktop == nullptr) {
        GTEST_SKIP() << "Xvfb is not installed";
    }
    desktop->set_dots_per_inch(96);
    desktop->move_cursor(799, 599);
}

void OnScreen::TearDownTestSuite() {
    shared_engine.reset();
}

Engine& OnScreen::engine() {
    if (!shared_engine) {
        shared_engine.emplace(
            EngineSettings{.device = "cpu",
                           .validation = true,
                           .cache_folder = GLOAM_TEST_CACHE,
                           .on_message = [](Severity, std::string_view text) { ADD_FAILURE() << text; }});
    }
    return *shared_engine;
}

Scene OnScreen::box_scene() {
    Scene scene = engine().create_scene();
    scene.add(MeshInstance{.mesh = Mesh(shapes::box()), .material = Material({.base_color = {0.8, 0.3, 0.1}})});
    scene.settings().shadows.enabled = false;
    scene.settings().gi.mode = GiMode::off; // so that every frame is the same
    scene.settings().post = {
        .exposure = 14, .anti_aliasing = AntiAliasing::none, .bloom = {.enabled = false}, .dither = false};
    return scene;
}

void OnScreen::open(Size size) {
    window.reset();
    window = engine().open_window({.title = "Test", .size = size});
    ASSERT_TRUE(eventually([&] { return (id = desktop->find("Test")) != 0; }));
}

Frame OnScreen::step() {
    const Frame frame = window->next_frame().value();
    panels();
    window->draw(scene, camera);
    return frame;
}

bool OnScreen::until(const std::function<bool(const Frame&)>& test) {
    return eventually([&] { return test(step()); });
}

void OnScreen::settle() {
    for (int frame = 0; frame < 8; ++frame) {
        step();
    }
}

Image OnScreen::screenshot() {
    settle();
    return desktop->screenshot(id);
}

} // namespace gloam::test
