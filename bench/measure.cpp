#include "bench/measure.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

namespace gloam::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr double frame_rate = 60;

struct Frame {
    double update_ms = 0;
    double draw_ms = 0;
    FrameStats stats;
};

Frame draw_frame(Renderer& renderer, Benchmark& benchmark, double seconds) {
    const Clock::time_point start = Clock::now();
    if (benchmark.move) {
        benchmark.move(benchmark.camera, seconds);
    }
    if (benchmark.play) {
        benchmark.play(benchmark, seconds);
    } else {
        benchmark.scene.update(1 / frame_rate);
    }
    const Clock::time_point moved = Clock::now();
    renderer.draw(benchmark.scene, benchmark.camera);
    const Clock::time_point drawn = Clock::now();
    return {.update_ms = Milliseconds(moved - start).count(),
            .draw_ms = Milliseconds(drawn - moved).count(),
            .stats = renderer.stats()};
}

/// 0 if the frame had no such pass.
double pass_time(const FrameStats& stats, const std::string& name) {
    const auto pass = std::ranges::find(stats.passes, name, &PassTime::name);
    return pass == stats.passes.end() ? 0 : pass->gpu_ms;
}

double gi_time(const Frame& frame) {
    double sum = 0;
    for (const PassTime& pass : frame.stats.passes) {
        sum += pass.name.starts_with("GI ") || pass.name.starts_with("voxel ") ? pass.gpu_ms : 0;
    }
    return sum;
}

/// Draws the warm-up frames, and then those that count.
std::vector<Frame> run(Renderer& renderer, Benchmark& benchmark, const std::function<void(double)>& on_progress) {
    std::vector<Frame> frames;
    for (int frame = -benchmark.warm_up_frames; frame < benchmark.frames; ++frame) {
        frames.push_back(draw_frame(renderer, benchmark, std::max(frame, 0) / frame_rate));
        on_progress(static_cast<double>(frames.size()) / (benchmark.warm_up_frames + benchmark.frames));
    }
    return {frames.begin() + benchmark.warm_up_frames, frames.end()};
}

std::vector<double> all(const std::vector<Frame>& frames, const std::function<double(const Frame&)>& time_of) {
    std::vector<double> times;
    std::ranges::transform(frames, std::back_inserter(times), time_of);
    return times;
}

/// The passes of the `serial` frames did not overlap, so each has its own time.
Timings summarise(const std::vector<Frame>& frames, const std::vector<Frame>& serial) {
    FrameStats stats = frames.back().stats;
    stats.cpu_ms = median(all(frames, [](const Frame& frame) { return frame.stats.cpu_ms; }));
    stats.gpu_ms = median(all(frames, [](const Frame& frame) { return frame.stats.gpu_ms; }));
    for (PassTime& pass : stats.passes) {
        pass.gpu_ms = median(all(serial, [&pass](const Frame& frame) { return pass_time(frame.stats, pass.name); }));
    }
    return {.median_ms = median(all(frames, &Frame::draw_ms)),
            .p99_ms = percentile(all(frames, &Frame::draw_ms), 99),
            .worst_ms = percentile(all(frames, &Frame::draw_ms), 100),
            .update_ms = median(all(frames, &Frame::update_ms)),
            .gi_median_ms = median(all(serial, gi_time)),
            .gi_worst_ms = std::ranges::max(all(serial, gi_time)),
            .slowest = std::ranges::max(serial, {}, [](const Frame& frame) { return frame.stats.gpu_ms; }).stats,
            .stats = stats};
}

} // namespace

Timings measure(Renderer& renderer, Benchmark& benchmark, const std::function<void(double)>& on_progress) {
    if (benchmark.frames < 1) {
        throw Error("a benchmark needs at least one frame");
    }
    const std::vector<Frame> frames = run(renderer, benchmark, [&](double done) { on_progress(done / 2); });
    const bool overlapped = std::exchange(benchmark.scene.settings().debug.overlap, false);
    const std::vector<Frame> serial = run(renderer, benchmark, [&](double done) { on_progress((1 + done) / 2); });
    benchmark.scene.settings().debug.overlap = overlapped;
    return summarise(frames, serial);
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

double percentile(std::vector<double> values, std::size_t percent) {
    std::ranges::sort(values);
    return values.at((values.size() * percent + 99) / 100 - 1);
}

} // namespace gloam::bench
