#include "bench/scenes.h"

#include <gloam/game.h>

#include <memory>
#include <utility>

namespace gloam::bench {
namespace {

struct Playing {
    Engine engine;
    std::filesystem::path level;
    std::optional<Recording> input;
    Game game = start();
    double seconds = 0;
    std::optional<Settings> first_settings{};

    [[nodiscard]] Game start() const {
        Game started(engine, level);
        if (input) {
            started.replay(*input);
        }
        return started;
    }

    void advance(Benchmark& benchmark, double until) {
        first_settings = first_settings.value_or(benchmark.scene.settings());
        if (until < seconds) {
            first_settings->debug = benchmark.scene.settings().debug;
            game = start();
            game.scene().settings() = *first_settings;
            seconds = 0;
        }
        game.update({.seconds = until - std::exchange(seconds, until)});
        benchmark.scene = game.scene();
        benchmark.camera = game.camera();
    }
};

} // namespace

Benchmark level(const Engine& engine, const std::filesystem::path& file, const std::optional<Recording>& input) {
    const auto playing = std::make_shared<Playing>(engine, file, input);
    return {.scene = playing->game.scene(),
            .warm_up_frames = 60,
            .frames = input ? static_cast<int>(input->steps * 60 / input->steps_per_second) : 300,
            .play = [playing](Benchmark& benchmark, double seconds) { playing->advance(benchmark, seconds); }};
}

} // namespace gloam::bench
