#include "bench/measure.h"
#include "bench/scenes.h"
#include "commands.h"
#include "json.h"
#include "outputs.h"
#include "progress.h"
#include "values.h"

#include <gloam/level.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <vector>

namespace gloam::cli {
namespace {

std::filesystem::path find_sponza(const BenchOptions& options) {
    if (options.model) {
        return *options.model;
    }
    constexpr std::string_view usual_place = "../shared/assets/scenes/sponza/sponza.gltf";
    if (std::error_code ignored; std::filesystem::exists(usual_place, ignored)) {
        return usual_place;
    }
    throw Error(
        fmt::format("bench {} needs Khronos's Sponza sample model: give its .gltf file with --model", options.name));
}

/// It has a count, a model or neither.
struct NamedBenchmark {
    std::string_view name;
    bench::Benchmark (*of_count)(const Engine&, int) = nullptr;
    int usual_count = 0;
    bench::Benchmark (*of_model)(const Engine&, const Model&) = nullptr;
    bench::Benchmark (*of_nothing)(const Engine&) = nullptr;
};

constexpr auto benchmarks = std::to_array<NamedBenchmark>({
    {"lights", bench::lights, 4096},
    {"instances", bench::instances, 6000},
    {"instances-lod", bench::instances_lod, 6000},
    {"churn", bench::churn, 100'000},
    {"characters", bench::characters, 1000},
    {"sky", bench::sky, 50},
    {"cloth", bench::cloth, 256},
    {"particles", bench::particles, 1'000'000},
    {"smoke", bench::smoke, 2000},
    {"terrain", bench::terrain, 4097},
    {.name = "forest", .of_nothing = bench::forest},
    {.name = "sponza", .of_model = bench::sponza},
    {.name = "sponza-lights", .of_model = bench::sponza_lights},
    {.name = "sponza-lamps", .of_model = bench::sponza_lamps},
    {.name = "sponza-full", .of_model = bench::sponza_full},
    {.name = "island", .of_nothing = bench::island},
});

bench::Benchmark play_level(const Engine& engine, const BenchOptions& options) {
    const bool is_demo = options.name == "demo";
    if (options.count || (options.model && !is_demo)) {
        throw Error(fmt::format("bench {} takes no {}", options.name, options.count ? "N" : "--model"));
    }
    const std::filesystem::path level =
        is_demo ? options.model.value_or("sample/demo.gloam") : parse_path(options.name);
    const auto input = is_demo ? options.replay.value_or(level.parent_path() / "demo/tour.txt") : options.replay;
    return bench::level(engine, level, input ? std::optional(load_recording(*input)) : std::nullopt);
}

bench::Benchmark create_benchmark(const Engine& engine, const BenchOptions& options) {
    if (options.name == "demo" || is_level(parse_path(options.name))) {
        return play_level(engine, options);
    }
    if (options.replay) {
        throw Error(fmt::format("bench {} takes no --replay", options.name));
    }
    const auto* const named = std::ranges::find(benchmarks, options.name, &NamedBenchmark::name);
    if (named == benchmarks.end()) {
        std::vector<std::string_view> names(benchmarks.size());
        std::ranges::transform(benchmarks, names.begin(), &NamedBenchmark::name);
        throw Error(fmt::format("unknown benchmark '{}'; expected a level, or one of demo, {}", options.name,
                                fmt::join(names, ", ")));
    }
    if (options.model && named->of_model == nullptr) {
        throw Error(fmt::format("bench {} takes no --model", options.name));
    }
    if (options.count && named->of_count == nullptr) {
        throw Error(fmt::format("bench {} takes no N", options.name));
    }
    if (named->of_nothing != nullptr) {
        return named->of_nothing(engine);
    }
    return named->of_count != nullptr ? named->of_count(engine, options.count.value_or(named->usual_count))
                                      : named->of_model(engine, engine.load_model(find_sponza(options)));
}

Json changed_settings(Settings settings) {
    Settings defaults;
    const Fields default_fields(defaults);
    Json changed = Json::object();
    for (const Field& field : Fields(settings)) {
        if (field.text() != default_fields.at(field.key).text()) {
            changed[field.key] = field.text();
        }
    }
    return changed;
}

Json measure(const BenchOptions& options, Monitor& monitor, Outputs& outputs) {
    Engine engine = monitor.start_engine();
    bench::Benchmark benchmark = create_benchmark(engine, options);
    benchmark.frames = options.frames.value_or(benchmark.frames);
    benchmark.warm_up_frames = options.warm_up.value_or(benchmark.warm_up_frames);
    assign(benchmark.scene.settings(), options.settings);
    Renderer renderer = engine.create_renderer({.size = options.size});
    engine.prepare_pipelines();
    monitor.check();

    Progress progress("Measuring");
    const bench::Timings timings = bench::measure(renderer, benchmark, [&](double done) { progress.show(done); });
    if (options.output) {
        outputs.add_image(*options.output, renderer.picture());
    }

    Json report{{"bench", options.name},
                {"median_ms", rounded(timings.median_ms)},
                {"p99_ms", rounded(timings.p99_ms)},
                {"worst_ms", rounded(timings.worst_ms)},
                {"update_ms", rounded(timings.update_ms)},
                {"gi_median_ms", rounded(timings.gi_median_ms)},
                {"gi_worst_ms", rounded(timings.gi_worst_ms)},
                {"device", engine.device_name()},
                {"size", {options.size.width, options.size.height}},
                {"frames", benchmark.frames}};
    report.update(stats_json(timings.stats));
    report["slowest_passes"] = stats_json(timings.slowest)["passes"];
    report["settings"] = changed_settings(benchmark.scene.settings());
    return report;
}

} // namespace

int run(const BenchOptions& options) {
    if (options.output) {
        check_output(*options.output, {".png"});
    }
    Monitor monitor(options.engine);
    Outputs outputs;
    const Json report = measure(options, monitor, outputs);
    monitor.check(); // Validation reports leaks as the engine closes.
    outputs.commit();
    fmt::print("{}", json_text(report));
    return 0;
}

} // namespace gloam::cli
