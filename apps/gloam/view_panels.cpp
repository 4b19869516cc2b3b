#include "view_panels.h"

#include <gloam/animator.h>

#include <fmt/format.h>

#include <algorithm>

namespace gloam::cli {
namespace {

/// A longer list would cover the panel above it.
constexpr std::size_t most_clips_unfolded = 6;

/// What the panel edits besides the scene's settings.
struct ViewControls {
    CameraMode mode;
    float speed;
    Lens* lens;
    bool vsync;

    void reflect(Fields& fields) {
        fields.add("camera", &mode, {.doc = "Circle the model, fly through it, or play its character if it has one."});
        if (mode == CameraMode::fly) {
            fields.add("speed", &speed, {.doc = "How fast the camera flies.", .unit = "m/s", .min = 1e-9, .max = 1e12});
        }
        if (!lens->orthographic_height) {
            const Field fov = Fields(*lens).at("fov");
            fields.add("field_of_view", fov.value, fov.info);
        }
        fields.add("VSync", &vsync, {.doc = "Wait for the display's refresh. Turn it off to time frames."});
    }
};

/// A material's parameters, under a heading of their own.
struct MaterialControls {
    std::string heading;
    std::vector<Parameter> parameters;

    void reflect(Fields& fields) {
        for (Parameter& parameter : parameters) {
            fields.add_group(heading, &parameter);
        }
    }
};

void edit_parameters(Panel& panel, Material& material, std::size_t index) {
    // The index keeps materials of one name apart, and a dot would end the heading.
    MaterialControls controls{fmt::format("{}: {}", index, material.data().name), material.parameters()};
    std::ranges::replace(controls.heading, '.', ' ');
    if (!panel.edit(Fields(controls))) {
        return;
    }
    // The others must keep following the shader's defaults.
    for (const Parameter& before : material.parameters()) {
        const auto after = std::ranges::find(controls.parameters, before.name, &Parameter::name);
        if (after != controls.parameters.end() && after->value != before.value) {
            material.set_parameter(after->name, after->value);
        }
    }
}

void list_counts(Panel& panel, const FrameStats& stats) {
    panel.value("Instances", fmt::format("{}", stats.instances));
    panel.value("Triangles", fmt::format("{}", stats.triangles));
    panel.value("Visible meshlets", fmt::format("{}", stats.visible_meshlets));
    panel.value("Lights", fmt::format("{}", stats.lights));
    if (const LampShadowStats& lamps = stats.lamp_shadows; lamps.shadowed + lamps.dropped > 0) {
        panel.value("Shadowed lamps",
                    fmt::format("{} of {}, {} reduced", lamps.shadowed, lamps.shadowed + lamps.dropped, lamps.reduced));
        panel.value("Lamp maps drawn", fmt::format("{}", lamps.maps_drawn));
    }
    panel.value("GPU memory", fmt::format("{:.0f} MiB", stats.gpu_memory_mb));
}

void list_keys(Panel& panel, CameraMode mode) {
    if (mode == CameraMode::orbit) {
        panel.value("Orbit", "Left drag");
        panel.value("Pan", "Right drag");
        panel.value("Zoom", "Wheel");
    } else if (mode == CameraMode::fly) {
        panel.value("Look", "Drag");
        panel.value("Move", "W A S D");
        panel.value("Down, up", "Q, E");
        panel.value("Hurry", "Shift");
        panel.value("Speed", "Wheel");
    }
    panel.value("Next camera", "C");
    panel.value("Show all", "F");
    panel.value("Hide panels", "H");
    panel.value("Quit", "Esc");
    panel.value("Open a model", "Drop it here");
}

} // namespace

void show_settings_panel(Window& window, Scene& scene, ViewCamera& camera) {
    window.panel({.title = "Settings", .corner = PanelCorner::top_right}, [&](Panel& panel) {
        ViewControls controls{.mode = camera.mode(),
                              .speed = static_cast<float>(camera.speed()),
                              .lens = &camera.current().lens,
                              .vsync = window.vsync()};
        if (panel.edit(Fields(controls))) {
            camera.set_mode(controls.mode);
            camera.speed() = controls.speed;
            window.set_vsync(controls.vsync);
        }
        panel.edit(Fields(scene.settings()));
    });
}

void show_animation_panel(Window& window, ClipPlayer& player) {
    const std::vector<Clip>& clips = player.clips();
    if (clips.empty()) {
        return;
    }
    window.panel({.title = "Animation", .corner = PanelCorner::bottom_left}, [&](Panel& panel) {
        // The index keeps clips of one name apart.
        const auto label = [&](std::size_t index) {
            return fmt::format("{}: {} ({:.2f} s)", index, clips[index].name(), clips[index].duration());
        };
        const std::optional<std::size_t> playing = player.playing();
        panel.text(playing ? "Playing " + label(*playing) : "At rest");
        if (!panel.section("Clips", clips.size() <= most_clips_unfolded)) {
            return;
        }
        if (panel.button("Rest pose")) {
            player.play(std::nullopt);
        }
        for (std::size_t index = 0; index < clips.size(); ++index) {
            if (panel.button(label(index))) {
                player.play(index);
            }
        }
    });
}

void show_character_panel(Window& window, const ViewCamera& camera) {
    if (camera.mode() != CameraMode::play) {
        return;
    }
    window.panel({.title = "Character", .corner = PanelCorner::bottom_left}, [&](Panel& panel) {
        panel.value("Move", "W A S D");
        panel.value("Run, jump", "Shift, Space");
        panel.value("Look", window.mouse_captured() ? "Mouse; Esc frees it" : "Click, or arrows");
        panel.value("First person", "V");
        if (camera.character().get<AnimationGraph>() && panel.section("Blend space")) {
            panel.plot(Animator(camera.character()).blend());
        }
    });
}

void show_materials_panel(Window& window, std::span<Material> materials) {
    if (std::ranges::all_of(materials, [](const Material& material) { return material.parameters().empty(); })) {
        return;
    }
    window.panel({.title = "Materials", .corner = PanelCorner::bottom_right}, [&](Panel& panel) {
        for (std::size_t index = 0; index < materials.size(); ++index) {
            edit_parameters(panel, materials[index], index);
        }
    });
}

void show_frame_panel(Window& window, std::string_view device, CameraMode mode) {
    window.panel({.title = "Frame", .corner = PanelCorner::top_left}, [&](Panel& panel) {
        const FrameStats stats = window.stats();
        panel.value("GPU", fmt::format("{:.2f} ms", stats.gpu_ms));
        panel.value("CPU", fmt::format("{:.2f} ms", stats.cpu_ms));
        if (panel.section("Passes", mode != CameraMode::play)) {
            panel.plot(stats);
        }
        if (panel.section("Scene", false)) {
            list_counts(panel, stats);
            panel.value("Device", device);
        }
        if (panel.section("Keys", false)) {
            list_keys(panel, mode);
        }
    });
}

} // namespace gloam::cli
