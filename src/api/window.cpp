#include <gloam/window.h>

#include "api/viewport.h"
#include "api/window_interface.h"
#include "core/access.h"
#include "gpu/commands.h"
#include "gpu/swapchain.h"
#include "platform/native_window.h"
#include "ui/overlay.h"

#include <gloam/engine.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace gloam {
namespace detail {

struct WindowState {
    WindowState(std::shared_ptr<EngineState> engine_state, const WindowSettings& settings)
        : engine(std::move(engine_state)), native(settings.title, settings.size),
          swapchain(engine->device(), native.create_surface(engine->device().adapter().instance->handle())),
          viewport(engine), frame{.size = settings.size}, vsync(settings.vsync) {
        native.show();
    }

    std::shared_ptr<EngineState> engine;
    platform::NativeWindow native;
    gpu::Swapchain swapchain;
    Viewport viewport;
    std::unique_ptr<ui::Overlay> overlay; ///< Made for the first panel.
    Frame frame;
    std::optional<std::chrono::steady_clock::time_point> frame_start;
    std::optional<PictureArea> picture_area;
    bool vsync;
    bool closed = false;
};

} // namespace detail

namespace {

constexpr double longest_frame_seconds = 0.25;

double start_frame_clock(detail::WindowState& window) {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(window.frame_start, now).value_or(now);
    return std::min(elapsed.count(), longest_frame_seconds);
}

ui::Overlay& overlay_of(detail::WindowState& window) {
    if (!window.overlay) {
        window.overlay =
            std::make_unique<ui::Overlay>(window.native, window.engine->device(), window.swapchain.format());
    }
    return *window.overlay;
}

/// The window may have shrunk since it was laid out.
detail::PictureArea area_within(const detail::WindowState& window, Size size) {
    const detail::PictureArea wanted = window.picture_area.value_or(detail::PictureArea{.size = size});
    const glm::ivec2 corner(std::clamp(wanted.corner.x, 0, size.width - 1),
                            std::clamp(wanted.corner.y, 0, size.height - 1));
    return {corner,
            {std::clamp(wanted.size.width, 1, size.width - corner.x),
             std::clamp(wanted.size.height, 1, size.height - corner.y)}};
}

void add_present_pass(detail::WindowState& window, const graph::Image& picture, glm::ivec2 corner,
                      gpu::Swapchain::Overlay panels) {
    graph::Graph& graph = window.viewport.graph();
    graph.add_pass("present").record(
        picture.id, gpu::transfer_work, false,
        [&window, corner, image = graph.share(picture), overlay = std::move(panels)](VkCommandBuffer commands) {
            window.swapchain.record(commands, *image, overlay, corner);
        });
}

} // namespace

Window Engine::open_window(const WindowSettings& settings) {
    detail::check_size("window size", settings.size);
    return detail::Access::make<Window>(std::make_shared<detail::WindowState>(state_, settings));
}

Window::Window(std::shared_ptr<detail::WindowState> state) : state_(std::move(state)) {}

std::optional<Frame> Window::next_frame() {
    detail::WindowState& window = *state_;
    if (window.closed) {
        return std::nullopt;
    }
    window.engine->shaders.poll();
    const std::vector<platform::Event> events = window.native.poll();
    const platform::Claims claims = window.overlay ? window.overlay->begin_frame() : platform::Claims();
    platform::apply_events(events, claims, window.frame);
    if (window.native.take_close_request()) {
        return std::nullopt;
    }
    window.frame.seconds = start_frame_clock(window);
    if (const Size size = window.native.size(); size != Size()) {
        window.frame.size = size;
    }
    return window.frame;
}

void Window::panel(const PanelSettings& settings, const std::function<void(Panel&)>& contents) {
    overlay_of(*state_).panel(settings, contents);
}

void detail::lay_out(Window& window, const std::function<void()>& contents) {
    overlay_of(*Access::state(window)).lay_out(contents);
}

void detail::set_full_screen(Window& window, bool is_full) {
    Access::state(window)->native.set_full_screen(is_full);
}

void detail::place_picture(Window& window, const PictureArea& area, const std::optional<render::FloorGrid>& grid) {
    Access::state(window)->picture_area = area;
    Access::state(window)->viewport.show_grid(grid);
}

void Window::draw(const Scene& scene, const Camera& camera) {
    detail::WindowState& window = *state_;
    const std::optional<Size> size =
        window.closed ? std::nullopt : window.swapchain.fit(window.native.size(), window.vsync);
    if (!size) {
        return;
    }
    // Whatever can refuse its input comes before taking an image, which cannot be handed back.
    gpu::Swapchain::Overlay panels = window.overlay ? window.overlay->end_frame(*size) : nullptr;
    const detail::PictureArea area = area_within(window, *size);
    const render::FrameImages images = window.viewport.begin_frame(scene, camera, area.size);

    const std::optional<gpu::Presentation> presentation = window.swapchain.acquire();
    if (!presentation) {
        window.viewport.submit(); // Unseen, but what frames hand on to each other stays whole.
        return;
    }
    add_present_pass(window, images.picture, area.corner, std::move(panels));
    window.viewport.submit(*presentation);
    window.swapchain.present();
}

FrameStats Window::stats() const {
    return state_->viewport.stats();
}

void Window::set_title(const std::string& title) {
    state_->native.set_title(title);
}

bool Window::vsync() const {
    return state_->vsync;
}

void Window::set_vsync(bool vsync) {
    state_->vsync = vsync;
}

bool Window::mouse_captured() const {
    return state_->native.mouse_captured();
}

void Window::set_mouse_captured(bool captured) {
    state_->native.set_mouse_captured(captured);
}

void Window::close() {
    set_mouse_captured(false);
    state_->closed = true;
    state_->native.hide();
}

} // namespace gloam
