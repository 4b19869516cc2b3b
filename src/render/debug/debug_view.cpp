#include "render/debug/debug_view.h"

#include "generated/render_shaders.h"
#include "render/debug/params.h"

#include <algorithm>

namespace gloam::render {

static_assert(show_motion == static_cast<uint>(DebugView::motion));

void draw_debug_view(const FrameContext& frame, const DebugSources& sources, const graph::Image& picture) {
    graph::Pass& pass = frame.graph.add_pass("debug view");
    DebugParams params{.view = frame.viewpoint.view(),
                       .clusters = sources.lighting.clusters.read(pass),
                       .candidates = pass.read(sources.visibility.candidates),
                       .gbuffer = sources.gbuffer.read(pass),
                       .ids = pass.read(sources.visibility.ids),
                       .motion = sources.motion ? pass.read(*sources.motion) : SampledImage{},
                       .picture = pass.write(picture),
                       .show = static_cast<uint>(frame.settings.debug.view),
                       .white_depth = static_cast<float>(frame.viewpoint.farthest(frame.scene.bounds))};
    const auto shadow = std::ranges::find_if(sources.lighting.shadows, &std::optional<SunShadow>::has_value);
    if (shadow != sources.lighting.shadows.end()) {
        params.cascade_ends = (*shadow)->record.cascade_ends;
        params.shadow_mask = pass.read((*shadow)->mask.value());
    }
    pass.dispatch(shaders::debug_view, params, frame.screen_tiles());
}

} // namespace gloam::render
