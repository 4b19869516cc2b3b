#include "commands.h"
#include "outputs.h"
#include "progress.h"
#include "values.h"

#include <gloam/game.h>

#include <algorithm>
#include <cmath>

namespace gloam::cli {
namespace {

/// With neither `--frames` nor a replay.
constexpr double usual_seconds = 1;

void play_without_window(Game& game, const PlayOptions& options, double seconds, Monitor& monitor) {
    Progress progress("Playing");
    // The margin keeps a product that is a hair above a whole number from gaining a frame.
    const double frames = std::ceil((seconds * options.fps) - 1e-6);
    game.update({.size = options.size});
    for (std::int64_t frame = 0; static_cast<double>(frame) < frames && !game.has_ended(); ++frame) {
        monitor.check();
        const double done = static_cast<double>(frame) / options.fps;
        game.update({.seconds = std::min(1 / options.fps, seconds - done), .size = options.size});
        progress.show(done / seconds);
    }
}

void play_in_window(Engine& engine, Game& game, const PlayOptions& options, Monitor& monitor) {
    game.update({.size = options.size});
    monitor.check();
    Window window = engine.open_window({.title = game.title(), .size = options.size});
    for (std::int64_t shown = 0; !game.has_ended() && (!options.frames || shown < *options.frames); ++shown) {
        const std::optional<Frame> frame = window.next_frame();
        if (!frame) {
            return;
        }
        game.update(*frame);
        game.draw(window);
        monitor.check();
    }
}

void take_picture(Engine& engine, Game& game, const PlayOptions& options, Outputs& outputs) {
    Renderer renderer = engine.create_renderer({.size = options.size});
    if (extension_of(*options.output) == ".png") {
        Image picture = renderer.render(game.scene(), game.camera());
        game.draw_hud(picture);
        outputs.add_image(*options.output, picture);
    } else {
        outputs.add_image(*options.output, renderer.render_luminance(game.scene(), game.camera()));
    }
}

void play(const PlayOptions& options, Monitor& monitor, Outputs& outputs) {
    Engine engine = monitor.start_engine();
    GameSettings settings = options.headless ? GameSettings() : GameSettings::for_user();
    if (options.replay || options.record) {
        settings.stores_folder.clear();
    }
    settings.adjust = [&options](Settings& level) { assign(level, options.settings); };
    Game game(engine, extension_of(options.level) == ".pack" ? open_pack(engine, options.level) : options.level,
              settings);
    double seconds = usual_seconds;
    if (options.replay) {
        const Recording recording = load_recording(*options.replay);
        if (const int rate = game.scene().settings().physics.steps_per_second; rate != recording.steps_per_second) {
            throw Error(path_text(*options.replay) + ": it has " + std::to_string(recording.steps_per_second) +
                        " steps a second, and the level " + std::to_string(rate));
        }
        seconds = static_cast<double>(recording.steps) / recording.steps_per_second;
        game.replay(recording);
    }
    if (options.record) {
        game.record();
    }
    monitor.stop_holding_notes();
    if (options.headless) {
        play_without_window(game, options, options.frames ? *options.frames / options.fps : seconds, monitor);
    } else {
        play_in_window(engine, game, options, monitor);
    }
    monitor.check();
    if (options.record) {
        outputs.add_recording(*options.record, game.actions().stop_recording());
    }
    if (options.output) {
        take_picture(engine, game, options, outputs);
    }
}

} // namespace

int run(const PlayOptions& options) {
    if (options.output) {
        check_output(*options.output, {".png", ".exr", ".pfm"});
    }
    if (options.record) {
        check_output(*options.record);
    }
    PlayOptions found = options;
    if (std::error_code ignored; std::filesystem::is_directory(found.level, ignored)) {
        found.level /= "main.gloam";
    }

    Monitor monitor(options.engine);
    Outputs outputs;
    play(found, monitor, outputs);
    monitor.check(); // Validation reports leaks as the engine closes.
    outputs.commit();
    return 0;
}

} // namespace gloam::cli
