#include "render/post/post.h"

#include "generated/render_shaders.h"
#include "render/post/params.h"

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

static_assert(histogram_bins == tile_side * tile_side, "histogram.comp has one thread for each bin");
static_assert(tone_mapper_agx == static_cast<uint>(ToneMapper::agx));
static_assert(tone_mapper_neutral == static_cast<uint>(ToneMapper::neutral));

/// The time in which the exposure covers 63% of a change.
constexpr double adaptation_seconds = 0.4;
/// About this many pixels are metered along the picture's shorter side.
constexpr int metered_rows = 256;

Exposure from_ev100(float ev100) {
    return {.known = std::exp2(-ev100) / 1.2F};
}

} // namespace

Radiance average_frames(const FrameContext& frame, const Radiance& radiance, int frames_so_far) {
    const auto mean = frame.graph.image_history("mean radiance", {frame.size, gpu::Format::rgba32f});
    graph::Pass& pass = frame.graph.add_pass("average");
    pass.dispatch(shaders::average,
                  AverageParams{.frame = pass.read(radiance.image),
                                .mean_so_far = pass.read(mean.previous),
                                .mean = pass.write(mean.current),
                                .frames_so_far = static_cast<uint>(frames_so_far),
                                .size = frame.viewpoint.view().size},
                  frame.screen_tiles());
    return {mean.current, {}};
}

ExposureMeter::ExposureMeter(const FrameContext& frame) : frame_(&frame) {
    if (!frame.settings.post.exposure) {
        history_ = frame.graph.buffer_history<float>("exposure", 1);
        if (frame.past && !history_->is_new) {
            seconds_ = frame.time - frame.past->time;
        }
    }
}

std::optional<Exposure> ExposureMeter::expected() const {
    if (!history_) {
        return from_ev100(*frame_->settings.post.exposure);
    }
    return seconds_ ? std::optional(Exposure{.measured = history_->previous}) : std::nullopt;
}

Exposure ExposureMeter::measure(const Radiance& radiance) const {
    if (!history_) {
        return from_ev100(*frame_->settings.post.exposure);
    }
    graph::Graph& graph = frame_->graph;
    const auto histogram = graph.buffer<uint>("histogram", histogram_bins);
    graph.add_pass("exposure").fill(histogram);

    const int stride = std::max(std::min(frame_->size.width, frame_->size.height) / metered_rows, 1);
    graph::Pass& count = graph.add_pass("exposure");
    count.dispatch(shaders::histogram,
                   HistogramParams{.histogram = count.write(histogram),
                                   .pre_exposure = radiance.pre_exposure.read(graph, count),
                                   .radiance = count.read(radiance.image),
                                   .stride = stride,
                                   .size = frame_->viewpoint.view().size},
                   graph::groups(frame_->size, tile_side * static_cast<uint>(stride)));

    graph::Pass& meter = graph.add_pass("exposure");
    meter.dispatch(
        shaders::meter,
        MeterParams{.histogram = meter.read(histogram),
                    .previous = meter.read(history_->previous),
                    .exposure = meter.write(history_->current),
                    .adaptation = seconds_ ? static_cast<float>(1 - std::exp(-*seconds_ / adaptation_seconds)) : 1,
                    .compensation = frame_->settings.post.exposure_compensation},
        uvec3(1));
    return {.measured = history_->current};
}

void tone_map(const FrameContext& frame, const Radiance& radiance, const Exposure& exposure,
              const graph::Image& picture) {
    graph::Pass& pass = frame.graph.add_pass("tone map");
    pass.dispatch(shaders::tone_map,
                  ToneMapParams{.pre_exposure = radiance.pre_exposure.read(frame.graph, pass),
                                .exposure = exposure.read(frame.graph, pass),
                                .radiance = pass.read(radiance.image),
                                .picture = pass.write(picture),
                                .size = frame.viewpoint.view().size,
                                .tone_mapper = static_cast<uint>(frame.settings.post.tone_mapper),
                                .dithers = frame.settings.post.dither ? 1U : 0U},
                  frame.screen_tiles());
}

} // namespace gloam::render
