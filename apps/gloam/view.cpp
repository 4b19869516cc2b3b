#include "clip_player.h"
#include "commands.h"
#include "values.h"
#include "view_camera.h"
#include "view_drops.h"
#include "view_panels.h"

#include <utility>

namespace gloam::cli {
namespace {

/// A scene as the viewer shows it.
struct Exhibit {
    Exhibit(NamedScene source, const std::optional<std::string>& animation, const CameraOptions& options, Size size)
        : scene(std::move(source.scene)), title(source.name + " - Gloam"), player(scene, animation),
          camera(scene, choose_camera(scene, player.reach(), options, size)) {
        if (options.target) {
            camera.orbit_around(*options.target);
        }
    }

    Scene scene;
    std::string title;
    ClipPlayer player;
    ViewCamera camera;
};

class Viewer {
public:
    Viewer(Engine& engine, const ViewOptions& options, Exhibit exhibit)
        : exhibit_(std::move(exhibit)), window_(engine.open_window({.title = exhibit_.title, .size = options.size})),
          device_(engine.device_name()), drops_(engine, options.scene.settings) {}

    /// False once the window has been closed.
    bool show_frame() {
        const std::optional<Frame> frame = window_.next_frame();
        if (!frame) {
            return false;
        }
        obey_keys(*frame);
        exhibit_.camera.update(*frame);
        exhibit_.scene.update(frame->seconds);
        std::optional<NamedScene> dropped = drops_.update(frame->dropped_files);
        show_panels();
        if (!dropped || !try_to_show(std::move(*dropped), frame->size)) {
            window_.draw(exhibit_.scene, exhibit_.camera.current());
        }
        return true;
    }

private:
    void obey_keys(const Frame& frame) {
        ViewCamera& camera = exhibit_.camera;
        if (frame.input.pressed(Button::c)) {
            camera.set_mode(camera.mode() == CameraMode::orbit ? CameraMode::fly : CameraMode::orbit);
        }
        if (frame.input.pressed(Button::f)) {
            camera.frame_scene(frame.size);
        }
        if (frame.input.pressed(Button::h)) {
            shows_panels_ = !shows_panels_;
        }
        if (frame.input.pressed(Button::escape)) {
            window_.close();
        }
    }

    void show_panels() {
        drops_.show_panel(window_);
        if (shows_panels_) {
            show_frame_panel(window_, device_, exhibit_.camera.mode());
            show_settings_panel(window_, exhibit_.scene, exhibit_.camera);
            show_animation_panel(window_, exhibit_.player);
        }
    }

    /// A model that reads well may still be too much for the device, so it must be drawn to replace the old one.
    bool try_to_show(NamedScene dropped, Size size) {
        try {
            Exhibit next(std::move(dropped), std::nullopt, {}, size);
            window_.draw(next.scene, next.camera.current());
            window_.set_title(next.title);
            exhibit_ = std::move(next);
            return true;
        } catch (const Error& error) {
            drops_.report(error);
            return false;
        }
    }

    Exhibit exhibit_;
    Window window_;
    std::string device_;
    DropLoader drops_;
    bool shows_panels_ = true;
};

void view(const ViewOptions& options, Monitor& monitor) {
    Engine engine = monitor.start_engine();
    // Bad input is refused before a window appears.
    Exhibit exhibit({load_scene(engine, options.scene), path_text(parse_path(options.scene.source).filename())},
                    options.animation, options.camera, options.size);
    monitor.check();

    Viewer viewer(engine, options, std::move(exhibit));
    while (viewer.show_frame()) {
        monitor.check();
    }
}

} // namespace

int run(const ViewOptions& options) {
    check_camera(options.camera);
    Monitor monitor(options.engine);
    view(options, monitor);
    monitor.check(); // Validation reports leaks as the engine closes.
    return 0;
}

} // namespace gloam::cli
