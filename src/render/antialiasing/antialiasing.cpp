#include "render/antialiasing/antialiasing.h"

#include "generated/render_shaders.h"
#include "render/antialiasing/params.h"

namespace gloam::render {

ExposedImage blend_with_past(const FrameContext& frame, const ExposedImage& drawn,
                             const graph::History<graph::Image>& motion,
                             const std::optional<graph::Image>& restlessness) {
    graph::Graph& graph = frame.graph;
    const auto colors = graph.image_history("TAA colours", {frame.picture_size, gpu::Format::rgba16f});
    const auto trust = graph.image_history("TAA trust", {frame.picture_size, gpu::Format::r32ui});
    const auto exposure = graph.buffer_history<float>("TAA exposure", 1);
    const ExposedImage result = drawn.successor(graph, "blended", frame.picture_size);
    graph::Pass& pass = graph.add_pass("TAA");
    pass.dispatch(shaders::blend_with_past,
                  BlendWithPastParams{.drawn = drawn.read(graph, pass),
                                      .past_exposure = pass.read(exposure.previous),
                                      .exposure = pass.write(exposure.current),
                                      .motion = pass.read(motion.current),
                                      .past_motion = pass.read(motion.previous),
                                      .restlessness = restlessness ? pass.read(*restlessness) : SampledImage{},
                                      .past_colors = pass.read(colors.previous),
                                      .past_trust = pass.read(trust.previous),
                                      .colors = pass.write(colors.current),
                                      .trust = pass.write(trust.current),
                                      .result = pass.write(result.radiance.image),
                                      .has_past = frame.past && !colors.is_new && !motion.is_new ? 1U : 0U,
                                      .size = size_of(colors.current),
                                      .scale = vec2(drawn.size()) / vec2(size_of(colors.current)),
                                      .jitter = frame.viewpoint.jitter()},
                  graph::groups(frame.picture_size, tile_side));
    return result;
}

ExposedImage smooth_edges(const FrameContext& frame, const ExposedImage& drawn) {
    graph::Graph& graph = frame.graph;
    const graph::Image edges = frame.screen_image("edges", gpu::Format::r32ui);
    graph::Pass& find = graph.add_pass("SMAA");
    find.dispatch(shaders::find_edges, FindEdgesParams{drawn.read(graph, find), find.write(edges)},
                  frame.screen_tiles());

    const graph::Image shares = frame.screen_image("edge shares", gpu::Format::rgba8);
    graph::Pass& weigh = graph.add_pass("SMAA");
    weigh.dispatch(shaders::weigh_edges, WeighEdgesParams{weigh.read(edges), weigh.write(shares), drawn.size()},
                   frame.screen_tiles());

    const ExposedImage result = drawn.successor(graph, "smoothed", frame.size);
    graph::Pass& blend = graph.add_pass("SMAA");
    blend.dispatch(shaders::blend_edges,
                   BlendEdgesParams{drawn.read(graph, blend), blend.read(shares), blend.write(result.radiance.image)},
                   frame.screen_tiles());
    return result;
}

ExposedImage enlarge(const FrameContext& frame, const ExposedImage& drawn) {
    const ExposedImage result = drawn.successor(frame.graph, "enlarged", frame.picture_size);
    graph::Pass& pass = frame.graph.add_pass("enlarge");
    pass.dispatch(shaders::enlarge,
                  EnlargeParams{drawn.read(frame.graph, pass), result.size(), pass.write(result.radiance.image)},
                  graph::groups(frame.picture_size, tile_side));
    return result;
}

} // namespace gloam::render
