#include "render/gi/gather.h"

#include "generated/render_shaders.h"
#include "render/common/quality.h"
#include "render/gi/params.h"

#include <algorithm>
#include <utility>

namespace gloam::render {
namespace {

struct Gathered {
    graph::Image guide;
    graph::Image near;
    graph::Image far;
    graph::Image shape;

    [[nodiscard]] GatheredReader read(graph::Pass& pass) const {
        return {pass.read(guide), pass.read(near), pass.read(far), pass.read(shape)};
    }
    [[nodiscard]] GatheredWriter write(graph::Pass& pass, bool with_guide) const {
        return {with_guide ? pass.write(guide) : StorageImage{}, pass.write(near), pass.write(far), pass.write(shape)};
    }
};

GatherGrid make_gather_grid(const FrameContext& frame) {
    // Probes have no finer detail to show.
    const int rows = frame.settings.gi.mode == GiMode::traced ? by_quality(frame.settings, 135, 270, 270) : 180;
    const int stride = std::clamp((frame.size.height + (rows / 2)) / rows, 2, 16);
    // The frames of a still visit every pixel of a square in turn, so that thin things get light of their own.
    const int turn = frame.samples > 1 ? frame.sample : 0;
    const ivec2 offset = (ivec2(turn, turn + (turn / stride)) + (stride / 2)) % stride;
    return {.size = graph::groups(frame.size, static_cast<uint>(stride)), .offset = offset, .stride = stride};
}

Gathered gather(const FrameContext& frame, const Lighting& lighting, const GBuffer& gbuffer, const GatherGrid& grid,
                uint most_frames) {
    const Size size{grid.size.x, grid.size.y};
    const auto guide = frame.graph.image_history("gather guide", {size, gpu::Format::rgba32ui});
    const auto near = frame.graph.image_history("near light", {size, gpu::Format::rgba32f});
    const auto far = frame.graph.image_history("far light", {size, gpu::Format::rgba32f});
    const auto shape = frame.graph.image_history("light's shape", {size, gpu::Format::rgba32f});
    const Gathered present{guide.current, near.current, far.current, shape.current};
    const bool traces = frame.settings.gi.mode == GiMode::traced;
    // Few frames of a still make up for it with more rays.
    constexpr int rays_of_a_still = 64;
    const int rays = by_quality(frame.settings, 3, 5, 6);
    // A GPU has more threads than there are texels, and would wait for the slowest of those.
    const uint lanes = traces && !frame.adapter.is_cpu() ? 3 : 1;

    graph::Pass& pass = frame.graph.add_pass("GI gather");
    GatherParams params{.view = frame.viewpoint.view(),
                        .voxels = lighting.voxels->read(pass),
                        .volume = traces ? ProbeVolume{} : lighting.probes->read(pass),
                        .sky = lighting.indirect_sky(frame, pass),
                        .gbuffer = gbuffer.read(pass),
                        .grid = grid,
                        .present = present.write(pass, true),
                        .most_frames = most_frames,
                        .ray_count =
                            static_cast<uint>(frame.is_still ? std::max(rays, rays_of_a_still / frame.samples) : rays),
                        .frame = frame.number,
                        .lanes = lanes};
    if (frame.past && !guide.is_new) {
        params.past = Gathered{guide.previous, near.previous, far.previous, shape.previous}.read(pass);
        params.to_past_clip = frame.to_clip_of(*frame.past);
        params.past_eye = frame.past->eye - frame.viewpoint.eye();
    }
    pass.dispatch(traces ? shaders::gather : shaders::gather_probes, params,
                  {graph::groups(size, gathering_columns).x, graph::groups(size, gathering_rows / params.lanes).y, 1});
    return present;
}

/// The filter's reach is a share of the picture. Probes have no noise, and a still's frames average it away.
int widest_step(const FrameContext& frame, const GatherGrid& grid) {
    if (frame.settings.gi.mode != GiMode::traced) {
        return 1;
    }
    return std::max(grid.size.y / (frame.is_still ? 60 : 22), 2);
}

graph::Image smooth(const FrameContext& frame, const GatherGrid& grid, Gathered source) {
    const Size size = source.guide.size;
    const graph::Image result = frame.graph.image("gathered light", {size, gpu::Format::rgba32ui});
    const auto scratch = [&] { return frame.graph.image("smoothed light", {size, gpu::Format::rgba32f}); };
    Gathered target{source.guide, scratch(), scratch(), scratch()};
    Gathered spare{source.guide, scratch(), scratch(), scratch()};
    for (int step = 1; step <= widest_step(frame, grid); step *= 2) {
        const bool is_last = 2 * step > widest_step(frame, grid);
        graph::Pass& pass = frame.graph.add_pass("GI smooth");
        pass.dispatch(shaders::smooth,
                      SmoothParams{frame.viewpoint.view(), grid, source.read(pass), target.write(pass, false),
                                   is_last ? pass.write(result) : StorageImage{}, step},
                      graph::groups(size, gather_side));
        source = std::exchange(target, spare);
        spare = source;
    }
    return result;
}

} // namespace

graph::Image gather_ambience(const FrameContext& frame, const Lighting& lighting, const GBuffer& gbuffer,
                             uint most_frames) {
    const GatherGrid grid = make_gather_grid(frame);
    const graph::Image gathered = smooth(frame, grid, gather(frame, lighting, gbuffer, grid, most_frames));
    const graph::Image ambience = frame.screen_image("ambience", gpu::Format::rgba32ui);
    graph::Pass& pass = frame.graph.add_pass("GI spread");
    pass.dispatch(shaders::spread,
                  SpreadParams{frame.viewpoint.view(), lighting.indirect_sky(frame, pass), gbuffer.read(pass), grid,
                               pass.read(gathered), pass.write(ambience)},
                  frame.screen_tiles());
    return ambience;
}

} // namespace gloam::render
