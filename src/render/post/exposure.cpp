#include "render/post/exposure.h"

#include "generated/render_shaders.h"
#include "render/post/params.h"

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

static_assert(histogram_bins == tile_side * tile_side, "histogram.comp has one thread for each bin");
static_assert(histogram_bins == scan_size, "meter.comp sums over them");

/// About this many pixels are metered along the picture's shorter side.
constexpr int metered_rows = 256;

Exposure from_ev100(float ev100) {
    return {.known = std::exp2(-ev100) / 1.2F};
}

} // namespace

float night_strength(const Settings& settings) {
    // Other scenes are often lit in arbitrary units, and their dimness means nothing.
    const bool has_true_units = settings.sky.mode == SkyMode::atmosphere || settings.day.hour;
    return settings.post.exposure ? 0 : settings.post.night.value_or(has_true_units ? 1 : 0);
}

ExposureMeter::ExposureMeter(const FrameContext& frame) : frame_(&frame) {
    if (!frame.settings.post.exposure) {
        history_ = frame.graph.buffer_history<float>("exposure", 1);
        has_past_ = frame.past && !history_->is_new;
    }
}

std::optional<Exposure> ExposureMeter::expected() const {
    if (!history_) {
        return from_ev100(*frame_->settings.post.exposure);
    }
    return has_past_ ? std::optional(Exposure{.measured = history_->previous}) : std::nullopt;
}

Exposure ExposureMeter::measure(const Radiance& radiance) const {
    if (!history_) {
        return from_ev100(*frame_->settings.post.exposure);
    }
    graph::Graph& graph = frame_->graph;
    const auto histogram = graph.buffer<uvec2>("histogram", histogram_bins);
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
    meter.dispatch(shaders::meter,
                   MeterParams{.histogram = meter.read(histogram),
                               .previous = meter.read(history_->previous),
                               .exposure = meter.write(history_->current),
                               .adaptation = has_past_ ? frame_->adaptation() : 1,
                               .compensation = frame_->settings.post.exposure_compensation,
                               .night = night_strength(frame_->settings)},
                   uvec3(1));
    return {.measured = history_->current};
}

} // namespace gloam::render
