#include "render/focus/focus.h"

#include "generated/render_shaders.h"
#include "render/common/exposed_image.h"
#include "render/focus/params.h"

#include <cmath>

namespace gloam::render {
namespace {

constexpr double sensor_height = 0.024;
/// The radius of the largest disc, in heights of the picture.
constexpr double widest_disc = 1.0 / 32;
/// Of the texels that blur is gathered in. The cost grows as its fourth power.
constexpr int most_rows = 360;

/// Nothing if the settings give the distance.
std::optional<graph::Buffer<float>> find_focus(const FrameContext& frame, const graph::Image& depth) {
    if (frame.settings.post.focus.distance) {
        return std::nullopt;
    }
    const auto focus = frame.graph.buffer_history<float>("focus", 1);
    // All frames of a still share the first one's.
    const float adaptation = frame.sample > 0 ? 0 : frame.adaptation();
    graph::Pass& pass = frame.graph.add_pass("focus");
    pass.dispatch(shaders::find_focus,
                  FindFocusParams{.view = frame.viewpoint.view(),
                                  .previous = pass.read(focus.previous),
                                  .focus = pass.write(focus.current),
                                  .depth = pass.read(depth),
                                  .adaptation = focus.is_new ? 1 : adaptation},
                  uvec3(1));
    return focus.current;
}

class ThinLens {
public:
    ThinLens(const FrameContext& frame, const graph::Image& depth)
        : frame_(&frame), depth_(depth), measured_(find_focus(frame, depth)) {}

    [[nodiscard]] int texel_side() const { return std::max((frame_->size.height + most_rows - 1) / most_rows, 2); }
    [[nodiscard]] float most_blur() const { return static_cast<float>(widest_disc * rows()); }

    [[nodiscard]] LensRecord read(graph::Pass& pass) const {
        const FocusSettings& settings = frame_->settings.post.focus;
        const double focal_length = sensor_height / 2 / std::tan(frame_->viewpoint.fov() / 2);
        const double aperture_radius = focal_length / settings.f_number / 2;
        return {.focus = measured_ ? pass.read(*measured_)
                                   : frame_->graph.constants<float>(std::array{1 / *settings.distance}),
                .focal_length = static_cast<float>(focal_length),
                .blur_per_dioptre = static_cast<float>(aperture_radius * focal_length / sensor_height * rows()),
                .most_blur = most_blur(),
                .depth = pass.read(depth_),
                .texel_side = texel_side()};
    }

private:
    [[nodiscard]] double rows() const { return frame_->size.height / static_cast<double>(texel_side()); }

    const FrameContext* frame_;
    graph::Image depth_;
    std::optional<graph::Buffer<float>> measured_;
};

} // namespace

Radiance blur_out_of_focus(const FrameContext& frame, const Radiance& sharp, const graph::Image& depth) {
    graph::Graph& graph = frame.graph;
    const ThinLens lens(frame, depth);
    const gpu::Format format = sharp.brightest > brightest_exposed ? gpu::Format::rgba32f : gpu::Format::rgba16f;
    const ivec2 size = (frame.viewpoint.view().size + lens.texel_side() - 1) / lens.texel_side();
    const gpu::ImageInfo shrunk{{size.x, size.y}, format};
    const uvec3 groups = graph::groups(shrunk.size, focus_group_side);

    const graph::Image coarse = graph.image("blurs", shrunk);
    const graph::Image ranges =
        graph.image("blur ranges", {{static_cast<int>(groups.x), static_cast<int>(groups.y)}, gpu::Format::rgba16f});
    graph::Pass& measure = graph.add_pass("focus");
    measure.dispatch(shaders::measure_blur,
                     MeasureBlurParams{frame.viewpoint.view(), lens.read(measure), measure.read(sharp.image),
                                       measure.write(coarse), measure.write(ranges), size},
                     groups);

    const graph::Image own = graph.image("own bokeh", shrunk);
    const graph::Image front = graph.image("front bokeh", shrunk);
    graph::Pass& gather = graph.add_pass("focus");
    gather.dispatch(shaders::gather_bokeh,
                    GatherBokehParams{gather.read(coarse), gather.read(ranges), gather.write(own), gather.write(front),
                                      size, lens.most_blur()},
                    groups);

    const Radiance result{frame.screen_image("focused", format), sharp.pre_exposure, sharp.brightest};
    graph::Pass& apply = graph.add_pass("focus");
    apply.dispatch(shaders::apply_focus,
                   ApplyFocusParams{frame.viewpoint.view(), lens.read(apply), apply.read(sharp.image), apply.read(own),
                                    apply.read(front), apply.write(result.image), sharp.brightest},
                   frame.screen_tiles());
    return result;
}

} // namespace gloam::render
