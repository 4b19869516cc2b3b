#include "clip_player.h"
#include "commands.h"
#include "view_camera.h"
#include "view_loader.h"
#include "view_panels.h"

#include <algorithm>
#include <utility>

namespace gloam::cli {
namespace {

/// Long enough to refuse a mistyped name before a window appears.
constexpr std::chrono::milliseconds head_start{100};

void copy_changed_parameters(const Material& from, Material& to) {
    for (const Parameter& parameter : from.parameters()) {
        if (from.data().parameters.contains(parameter.name)) {
            to.set_parameter(parameter.name, parameter.value);
        }
    }
}

/// A scene as the viewer shows it.
struct Exhibit {
    Exhibit(const Arrival& arrival, const std::optional<std::string>& animation, const CameraOptions& options,
            Size size)
        : scene(arrival.loaded.scene), title(arrival.name() + " - Gloam"), player(scene, animation),
          camera(scene, choose_camera(scene, player.reach(), options, size)), materials(scene.materials()) {
        if (options.target) {
            camera.orbit_around(*options.target);
        } else if (!options.name) {
            camera.set_mode(CameraMode::play);
        }
        std::erase_if(materials, [](const Material& material) { return !material.data().shader; });
    }

    /// Takes over what the user has chosen for an earlier version of the same file.
    void continue_from(const Exhibit& old) {
        scene.settings() = old.scene.settings();
        camera = old.camera;
        camera.set_scene(scene);
        player.continue_from(old.player);
        for (Material& material : materials) {
            const auto twin = std::ranges::find_if(old.materials, [&](const Material& it) {
                return it.data().name == material.data().name &&
                       it.data().shader.path() == material.data().shader.path();
            });
            if (twin != old.materials.end()) {
                copy_changed_parameters(*twin, material);
            }
        }
    }

    Scene scene;
    std::string title;
    ClipPlayer player;
    ViewCamera camera;
    std::vector<Material> materials; ///< Those with a shader.
};

Window open_window(Engine& engine, const ViewOptions& options, SceneLoader& loader) {
    try {
        return engine.open_window({.title = "Opening - Gloam", .size = options.size});
    } catch (const SystemError&) {
        // Bad input is the first thing to report, even with no display.
        const Exhibit checked(loader.finish(), chosen_clip(options.scene, options.animation), options.camera,
                              options.size);
        throw;
    }
}

Scene create_backdrop(const Engine& engine) {
    Scene scene = engine.create_scene();
    scene.settings().sky = {.mode = SkyMode::none, .default_sun = false};
    return scene;
}

class Viewer {
public:
    Viewer(Engine& engine, const ViewOptions& options, SceneLoader& loader)
        : options_(&options), loader_(&loader), window_(open_window(engine, options, loader)),
          device_(engine.device_name()), backdrop_(create_backdrop(engine)) {}

    [[nodiscard]] bool has_scene() const { return exhibit_.has_value(); }

    /// False once the window has been closed.
    bool show_frame() {
        const std::optional<Frame> frame = window_.next_frame();
        if (!frame) {
            return false;
        }
        obey_keys(*frame);
        if (exhibit_) {
            steer_camera(*frame);
            exhibit_->scene.update(frame->seconds);
        }
        const std::optional<Arrival> arrival = loader_->update(frame->dropped_files);
        show_panels();
        if (arrival && try_to_show(*arrival, frame->size)) {
            return true;
        }
        window_.draw(exhibit_ ? exhibit_->scene : backdrop_,
                     exhibit_ ? exhibit_->camera.current() : backdrop_.camera());
        return true;
    }

private:
    void obey_keys(const Frame& frame) {
        if (frame.input.pressed(Button::h)) {
            shows_panels_ = !shows_panels_;
        }
        const bool plays = exhibit_ && exhibit_->camera.mode() == CameraMode::play;
        const bool escapes = frame.input.pressed(Button::escape);
        if (window_.mouse_captured() && (escapes || !plays)) {
            window_.set_mouse_captured(false);
        } else if (escapes) {
            window_.close();
        } else if (plays && frame.input.pressed(Button::mouse_left)) {
            window_.set_mouse_captured(true);
        }
    }

    void steer_camera(const Frame& frame) {
        ViewCamera& camera = exhibit_->camera;
        if (frame.input.pressed(Button::c)) {
            camera.next_mode();
        }
        if (frame.input.pressed(Button::f)) {
            camera.frame_scene(frame.size);
        }
        camera.update(frame);
    }

    void show_panels() {
        loader_->show_panel(window_);
        if (exhibit_ && shows_panels_) {
            show_frame_panel(window_, device_, exhibit_->camera.mode());
            show_settings_panel(window_, exhibit_->scene, exhibit_->camera);
            show_animation_panel(window_, exhibit_->player);
            show_character_panel(window_, exhibit_->camera);
            show_materials_panel(window_, exhibit_->materials);
        }
    }

    /// A model that reads well may still be too much for the device, so it must be drawn to replace the old one.
    bool try_to_show(const Arrival& arrival, Size size) {
        try {
            Exhibit next = exhibit_ ? Exhibit(arrival, std::nullopt, {}, size)
                                    : Exhibit(arrival, chosen_clip(options_->scene, options_->animation),
                                              options_->camera, options_->size);
            if (arrival.cause == Arrival::Cause::change) {
                next.continue_from(*exhibit_);
            }
            window_.draw(next.scene, next.camera.current());
            window_.set_title(next.title);
            exhibit_ = std::move(next);
            loader_->accept(arrival);
            return true;
        } catch (const Error& error) {
            if (!exhibit_) {
                throw;
            }
            loader_->report(error);
            return false;
        }
    }

    const ViewOptions* options_;
    SceneLoader* loader_;
    Window window_;
    std::string device_;
    Scene backdrop_; ///< Behind the progress of the first scene.
    std::optional<Exhibit> exhibit_;
    bool shows_panels_ = true;
};

void view(const ViewOptions& options, Monitor& monitor) {
    Engine engine = monitor.start_engine();
    SceneLoader loader(engine, options.scene);
    loader.expect_no_failure(head_start);

    Viewer viewer(engine, options, loader);
    while (viewer.show_frame()) {
        // Notes wait for the first scene, so that bad input gives one message.
        if (viewer.has_scene()) {
            monitor.check();
        }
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
