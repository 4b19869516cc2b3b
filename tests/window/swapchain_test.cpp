#include "gpu/commands.h"
#include "gpu/swapchain.h"
#include "platform/native_window.h"
#include "window/on_screen.h"

namespace gloam::test {
namespace {

constexpr Size window_size{64, 48};

/// What X11 cannot be made to do through a `Window`.
struct Stage {
    Log log{[](Severity, std::string_view text) { ADD_FAILURE() << text; }};
    gpu::Device device{gpu::choose_adapter("cpu", true, log), {}};
    platform::NativeWindow window{"Swapchain", window_size};
    gpu::Image picture{device, "picture", {.size = window_size}};
    gpu::Swapchain swapchain{device, window.create_surface(device.adapter().instance->handle())};

    /// False if no frame was shown.
    bool draw(glm::ivec2 corner = {}) {
        const std::optional presentation = swapchain.acquire();
        if (!presentation) {
            return false;
        }
        VkCommandBuffer commands = device.borrow_commands().buffer;
        gpu::begin_commands(commands);
        swapchain.record(commands, picture, nullptr, corner);
        gpu::end_commands(commands);
        device.submit({&commands, 1}, *presentation);
        swapchain.present();
        return true;
    }
};

using Swapchain = OnDesktop;

TEST_F(Swapchain, SkipsAWindowWithNoAreaAndThenResumes) {
    Stage stage;
    stage.window.show();
    for (const Size empty : {Size{120, 0}, Size{0, 120}, Size{}}) {
        EXPECT_EQ(stage.swapchain.fit(empty, true), std::nullopt);
        ASSERT_EQ(stage.swapchain.fit(window_size, true), window_size);
        EXPECT_TRUE(stage.draw());
    }
}

TEST_F(Swapchain, CatchesUpWithAResizeThatItWasNotToldOf) {
    Stage stage;
    stage.window.show();
    ASSERT_EQ(stage.swapchain.fit(window_size, true), window_size);
    desktop->place(desktop->find("Swapchain"), 0, {100, 30});
    EXPECT_TRUE(eventually([&] {
        stage.draw();
        return stage.swapchain.fit(window_size, true) == Size{100, 30};
    }));
    EXPECT_TRUE(stage.draw());
}

TEST_F(Swapchain, LeavesOutWhatLiesBeyondTheWindow) {
    // Validation tells.
    Stage stage;
    stage.window.show();
    for (const glm::ivec2 corner : {glm::ivec2(40, 30), {64, 0}, {70, 0}, {0, 50}}) {
        ASSERT_EQ(stage.swapchain.fit(window_size, true), window_size);
        EXPECT_TRUE(stage.draw(corner));
    }
}

TEST_F(Swapchain, ReusesNoPresentSemaphoreTooEarly) {
    // Validation tells, and nothing here waits for the GPU.
    Stage stage;
    stage.window.show();
    for (int frame = 0; frame < 24; ++frame) {
        ASSERT_EQ(stage.swapchain.fit(window_size, frame < 12), window_size);
        EXPECT_TRUE(stage.draw());
    }
}

} // namespace
} // namespace gloam::test
