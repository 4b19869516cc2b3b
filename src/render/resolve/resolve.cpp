#include "render/resolve/resolve.h"

#include "generated/render_shaders.h"
#include "render/resolve/params.h"

namespace gloam::render {
namespace {

static_assert(max_bins == tile_side * tile_side, "classify.comp has one thread for each bin");

const gpu::Shader& resolve_shader(MaterialKind kind) {
    if (is_layered(kind)) {
        return shaders::resolve_textured_layered;
    }
    return kind == MaterialKind::plain ? shaders::resolve : shaders::resolve_textured;
}

} // namespace

GBuffer resolve_materials(const FrameContext& frame, const Visibility& visibility) {
    const FrameScene& scene = frame.scene;
    const std::size_t tile_count = std::size_t{frame.screen_tiles().x} * frame.screen_tiles().y;
    const auto tiles = frame.graph.buffer<uint>("material tiles", tile_count * scene.bins.size());
    const auto queues = frame.graph.buffer<Queue>("material queues", scene.bins.size());
    frame.graph.add_pass("classify").fill(queues);
    graph::Pass& classify = frame.graph.add_pass("classify");
    classify.dispatch(shaders::classify,
                      ClassifyParams{.scene = scene.record,
                                     .candidates = classify.read(visibility.candidates),
                                     .tiles = classify.write(tiles),
                                     .tile_queues = classify.write(queues),
                                     .depth = classify.read(visibility.depth),
                                     .ids = classify.read(visibility.ids),
                                     .size = frame.viewpoint.view().size},
                      frame.screen_tiles());

    GBuffer gbuffer{.depth = visibility.depth,
                    .surface = frame.screen_image("surface", gpu::Format::rgba32ui),
                    .facet = frame.screen_image("facet", gpu::Format::r32ui),
                    .emission = frame.screen_image("emission", gpu::Format::rgba16f)};
    if (scene.has(is_layered)) {
        gbuffer.coats = frame.screen_image("coats", gpu::Format::rgba32ui);
        gbuffer.interior = frame.screen_image("interior", gpu::Format::rgba32ui);
    }
    graph::Pass& pass = frame.graph.add_pass("resolve");
    for (std::size_t index = 0; index < scene.bins.size(); ++index) {
        const Bin& bin = scene.bins[index];
        if (bin.instances.count == 0 || is_see_through(bin.kind)) {
            continue;
        }
        pass.dispatch(bin.shader(resolve_shader(bin.kind)),
                      ResolveParams{.view = frame.viewpoint.view(),
                                    .scene = scene.record,
                                    .candidates = pass.read(visibility.candidates),
                                    .tiles = pass.read(tiles.from(index * tile_count)),
                                    .tile_queue = pass.read(queues.from(index)),
                                    .depth = pass.read(visibility.depth),
                                    .ids = pass.read(visibility.ids),
                                    .gbuffer = gbuffer.write(pass),
                                    .instances = bin.instances,
                                    .footprint = frame.footprint()},
                      queues.from(index));
    }
    return gbuffer;
}

} // namespace gloam::render
