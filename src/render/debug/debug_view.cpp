#include "render/debug/debug_view.h"

#include "generated/render_shaders.h"
#include "render/debug/params.h"

#include <algorithm>

namespace gloam::render {
namespace {

static_assert(show_motion == static_cast<uint>(DebugView::motion));
static_assert(show_reflections == static_cast<uint>(DebugView::reflections));

void show_shadow_maps(const FrameContext& frame, const Lighting& lighting, const graph::Image& picture) {
    graph::Pass& pass = frame.graph.add_pass("debug view");
    std::vector<ShownMap> maps;
    const auto add = [&](const graph::Image& image, std::span<const ShadowMapPlace> places) {
        for (const SampledImage sampled = pass.read(image); const ShadowMapPlace& place : places) {
            maps.push_back({sampled, place.origin, place.resolution, place.drawn, place.depth_at_reach});
        }
    };
    for (const std::optional<SunShadow>& sun : lighting.shadows) {
        if (sun) {
            add(sun->maps, sun->places);
        }
    }
    if (lighting.lamps && lighting.lamps->atlas) {
        add(*lighting.lamps->atlas, lighting.lamps->maps);
    }
    const auto [width, height] = frame.size;
    int side = std::min(width, height);
    while (side > 1 && (width / side) * (height / side) < std::ssize(maps)) {
        --side;
    }
    pass.dispatch(shaders::show_shadow_maps,
                  ShadowMapsParams{frame.graph.constants<ShownMap>(maps),
                                   gpu::count_of(maps),
                                   width / side,
                                   side,
                                   pass.write(picture),
                                   {width, height}},
                  frame.screen_tiles());
}

void show_gi(const FrameContext& frame, const DebugSources& sources, const graph::Image& picture) {
    const Lighting& lighting = sources.lighting;
    const auto& light = frame.settings.debug.view == DebugView::reflections ? sources.reflections : lighting.ambience;
    graph::Pass& pass = frame.graph.add_pass("debug view");
    pass.dispatch(shaders::show_voxels,
                  ShowVoxelsParams{.view = frame.viewpoint.view(),
                                   .voxels = lighting.voxels ? lighting.voxels->read(pass) : VoxelScene{},
                                   .volume = lighting.probes ? lighting.probes->read(pass) : ProbeVolume{},
                                   .exposure = sources.exposure.read(frame.graph, pass),
                                   .depth = pass.read(sources.gbuffer.depth),
                                   .light = light ? pass.read(*light) : SampledImage{},
                                   .picture = pass.write(picture),
                                   .show = static_cast<uint>(frame.settings.debug.view)},
                  frame.screen_tiles());
}

} // namespace

void draw_debug_view(const FrameContext& frame, const DebugSources& sources, const graph::Image& picture) {
    if (frame.settings.debug.view == DebugView::shadow_maps) {
        show_shadow_maps(frame, sources.lighting, picture);
        return;
    }
    if (frame.settings.debug.view >= DebugView::voxels) {
        show_gi(frame, sources, picture);
        return;
    }
    graph::Pass& pass = frame.graph.add_pass("debug view");
    DebugParams params{.view = frame.viewpoint.view(),
                       .clusters = sources.lighting.clusters.read(pass),
                       .candidates = pass.read(sources.lighting.visibility.candidates),
                       .instances = frame.scene.record.instances,
                       .gbuffer = sources.gbuffer.read(pass),
                       .ids = pass.read(sources.lighting.visibility.ids),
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
