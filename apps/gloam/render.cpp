#include "clip_player.h"
#include "commands.h"
#include "json.h"
#include "outputs.h"
#include "progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>

namespace gloam::cli {
namespace {

using Clock = std::chrono::steady_clock;

int image_count(const RenderOptions& options) {
    // The margin keeps a product such as 0.1 x 30, which is a hair above 3, from gaining an image.
    return options.duration ? std::max(1, static_cast<int>(std::ceil(*options.duration * options.fps - 1e-6))) : 1;
}

/// In a sequence `out.png` becomes `out_0000.png`, with enough digits for the names to sort.
std::filesystem::path image_path(const RenderOptions& options, int index) {
    if (!options.duration) {
        return options.output;
    }
    const std::size_t digits = std::max<std::size_t>(4, fmt::formatted_size("{}", image_count(options) - 1));
    std::filesystem::path path = options.output.parent_path() / options.output.stem();
    path += fmt::format("_{:0{}}", index, digits);
    path += options.output.extension();
    return path;
}

void advance_to(Scene& scene, double time) {
    constexpr double step = 1.0 / 60;
    while (scene.time() < time) {
        scene.update(std::min(step, time - scene.time()));
    }
}

/// Opening a GPU takes about as long as reading a large model, so the two overlap.
Scene load_scene_and_open_device(Engine& engine, const SceneOptions& options) {
    // Only reading a file may run beside other uses of the engine.
    const std::launch policy = demo_name(options.source) ? std::launch::deferred : std::launch::async;
    std::future device = std::async(policy, [&engine] { return engine.device_name(); });
    Scene scene = load_scene(engine, options);
    device.get();
    return scene;
}

void compress_textures(const Engine& engine, const Scene& scene) {
    Progress progress("Compressing textures");
    engine.prepare_textures(scene, [&](int done, int total) { progress.show(static_cast<double>(done) / total); });
}

void write_stats(const RenderOptions& options, const std::string& device, Clock::time_point first_frame,
                 const FrameStats& last_frame, Outputs& outputs) {
    const std::chrono::duration<double> wait = first_frame - options.program_start;
    Json json{{"device", device},
              {"size", {options.size.width, options.size.height}},
              {"frames", options.frames},
              {"first_frame_seconds", rounded(wait.count())}};
    json.update(stats_json(last_frame));
    outputs.add_text(*options.stats, json_text(json, 2));
}

void render(const RenderOptions& options, Monitor& monitor, Outputs& outputs) {
    Engine engine = monitor.start_engine();
    Scene scene = load_scene_and_open_device(engine, options.scene);
    const ClipPlayer player(scene, chosen_clip(options.scene, options.animation));
    advance_to(scene, options.time);
    Camera camera = choose_camera(scene, player.reach(), options.camera, options.size);
    monitor.check();

    compress_textures(engine, scene);
    Progress progress("Rendering");
    Renderer renderer = engine.create_renderer({.size = options.size});
    std::optional<Clock::time_point> first_frame;
    const int images = image_count(options);
    for (int index = 0; index < images; ++index) {
        if (index > 0) {
            advance_to(scene, options.time + index / options.fps);
            camera = choose_camera(scene, player.reach(), options.camera, options.size); // The clip may move it.
        }
        const StillSettings still{.frames = options.frames, .on_progress = [&](int done, int total) {
                                      first_frame = first_frame.value_or(Clock::now());
                                      progress.show((index + static_cast<double>(done) / total) / images);
                                  }};
        const std::filesystem::path file = image_path(options, index);
        if (extension_of(file) == ".png") {
            outputs.add_image(file, renderer.render(scene, camera, still));
        } else {
            outputs.add_image(file, renderer.render_luminance(scene, camera, still));
        }
        monitor.check();
    }
    if (options.stats) {
        write_stats(options, engine.device_name(), first_frame.value(), renderer.stats(), outputs);
    }
}

} // namespace

int run(const RenderOptions& options) {
    check_camera(options.camera);
    check_output(image_path(options, 0), {".png", ".exr", ".pfm"});
    if (options.stats) {
        check_output(*options.stats, {".json"});
    }

    Monitor monitor(options.engine);
    Outputs outputs;
    render(options, monitor, outputs);
    monitor.check(); // Validation reports leaks as the engine closes.
    outputs.commit();
    return 0;
}

} // namespace gloam::cli
