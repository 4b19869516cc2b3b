#include "render/gi/reflections.h"

#include "generated/render_shaders.h"
#include "render/common/quality.h"
#include "render/gi/params.h"

namespace gloam::render {

std::optional<graph::Image> add_reflections(const FrameContext& frame, const Lighting& lighting, const GBuffer& gbuffer,
                                            const Radiance& radiance) {
    const bool is_everywhere =
        lighting.voxels && frame.settings.gi.mode == GiMode::traced && frame.settings.gi.reflections;
    if (!is_everywhere && lighting.reflection_probes.empty()) {
        return std::nullopt;
    }
    const bool has_layers = frame.scene.has(is_layered);
    const auto params_for = [&](graph::Pass& pass, const graph::Image& result) {
        return ReflectParams{.view = frame.viewpoint.view(),
                             .lighting = lighting.read(frame, pass),
                             .gbuffer = gbuffer.read(pass),
                             .pre_exposure = radiance.pre_exposure.read(frame.graph, pass),
                             .radiance = pass.read(radiance.image),
                             .result = pass.write(result),
                             .brightest = radiance.brightest,
                             .frame = frame.number,
                             .is_everywhere = is_everywhere ? 1U : 0U,
                             .roughnesses =
                                 by_quality(frame.settings, vec2(0.15, 0.25), vec2(0.3, 0.5), vec2(0.3, 0.5))};
    };
    const graph::Image rays = frame.screen_image("reflected rays", gpu::Format::r32ui);
    graph::Pass& trace = frame.graph.add_pass("GI reflect");
    trace.dispatch(has_layers ? shaders::reflect_layered : shaders::reflect, params_for(trace, rays),
                   graph::groups(frame.size, gather_side));

    const auto mean = frame.graph.image_history("reflections", {frame.size, gpu::Format::r32ui});
    graph::Pass& pass = frame.graph.add_pass("GI add reflections");
    ReflectParams params = params_for(pass, mean.current);
    params.color = pass.write(radiance.image);
    params.rays = pass.read(rays);
    if (frame.past && !mean.is_new) {
        params.past = pass.read(mean.previous);
        params.to_past_clip = frame.to_clip_of(*frame.past);
    }
    pass.dispatch(has_layers ? shaders::add_reflections_layered : shaders::add_reflections, params,
                  frame.screen_tiles());
    return mean.current;
}

} // namespace gloam::render
