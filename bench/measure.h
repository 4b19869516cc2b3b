#pragma once

#include "bench/benchmark.h"

#include <gloam/renderer.h>

#include <functional>
#include <vector>

namespace gloam::bench {

/// A frame's time runs from the start of its draw until the GPU has finished it.
struct Timings {
    double median_ms = 0;
    double p99_ms = 0;
    double worst_ms = 0;
    double update_ms = 0;    ///< The median time spent moving things before a frame, which is no part of its time.
    double gi_median_ms = 0; ///< With the next, of the GPU's passes for voxels, GI and reflections.
    double gi_worst_ms = 0;
    FrameStats slowest{}; ///< The frame that took the GPU longest.
    FrameStats stats{};   ///< Its times are medians; its counts and memory are the last frame's.
};

/// Draws the warm-up frames at 0 s, then times frame f at f/60 s. It then does so again, with no passes at once, for
/// their times. `on_progress` goes from 0 to 1.
Timings measure(Renderer& renderer, Benchmark& benchmark, const std::function<void(double)>& on_progress);

/// Of one value or more.
double median(std::vector<double> values);
/// By nearest rank: the least value that `percent` of them do not exceed.
double percentile(std::vector<double> values, std::size_t percent);

} // namespace gloam::bench
