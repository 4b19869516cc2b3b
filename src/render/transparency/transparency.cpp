#include "render/transparency/transparency.h"

#include "generated/render_shaders.h"
#include "render/raster/raster.h"
#include "render/transparency/params.h"

#include <algorithm>

namespace gloam::render {
namespace {

using Backdrop = std::array<graph::Image, backdrop_levels>;

Backdrop blur_backdrop(const FrameContext& frame, const graph::Image& opaque) {
    Backdrop levels;
    levels.fill(opaque);
    for (std::size_t level = 1; frame.scene.has_refraction && level < levels.size(); ++level) {
        const graph::Image& larger = levels[level - 1];
        const Size size{(larger.size.width + 1) / 2, (larger.size.height + 1) / 2};
        levels[level] = frame.graph.image("blurred backdrop", {size, gpu::Format::rgba32f});
        graph::Pass& pass = frame.graph.add_pass("see-through blur");
        pass.dispatch(shaders::halve,
                      HalveParams{pass.read(larger), pass.write(levels[level]), {size.width, size.height}},
                      graph::groups(size, tile_side));
    }
    return levels;
}

} // namespace

void blend_see_through(const FrameContext& frame, const Lighting& lighting, const Radiance& radiance,
                       RasterMemory& memory) {
    const graph::Image& opaque_depth = lighting.visibility.depth;
    const Fragments fragments = draw_fragments(frame, opaque_depth, memory);
    const Backdrop backdrop = blur_backdrop(frame, radiance.image);
    const auto shaded = frame.graph.buffer<ShadedFragment>("shaded fragments", fragments.list.count);

    graph::Pass& shade = frame.graph.add_pass("see-through shade");
    ShadeFragmentsParams params{.view = frame.viewpoint.view(),
                                .lighting = lighting.read(frame, shade),
                                .scene = frame.scene.record,
                                .pre_exposure = radiance.pre_exposure.read(frame.graph, shade),
                                .candidates = shade.read(fragments.candidates),
                                .fragments = shade.read(fragments.list),
                                .queue = shade.read(fragments.queue),
                                .shaded = shade.write(shaded),
                                .opaque_depth = shade.read(opaque_depth),
                                .capacity = static_cast<uint>(fragments.list.count),
                                .footprint = frame.footprint(),
                                .brightest = radiance.brightest};
    std::ranges::transform(backdrop, params.backdrop.begin(),
                           [&](const graph::Image& level) { return shade.read(level); });
    for (const Bin& bin : frame.scene.bins) {
        if (is_see_through(bin.kind) && bin.instances.count > 0) {
            params.instances = bin.instances;
            shade.dispatch(bin.shader(shaders::shade_fragments), params, fragments.queue);
        }
    }

    graph::Pass& pass = frame.graph.add_pass("see-through blend");
    pass.dispatch(shaders::composite,
                  CompositeParams{.heads = pass.read(fragments.heads),
                                  .fragments = pass.read(fragments.list),
                                  .shaded = pass.read(shaded),
                                  .opaque = pass.read(radiance.image),
                                  .color = pass.write(radiance.image),
                                  .size = frame.viewpoint.view().size,
                                  .brightest = radiance.brightest},
                  frame.screen_tiles());
}

} // namespace gloam::render
