#include "render/shadows/suns.h"

#include "generated/render_shaders.h"
#include "render/common/quality.h"
#include "render/raster/raster.h"
#include "render/shadows/cascades.h"
#include "render/shadows/params.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

/// The maps lie two to a row.
ivec2 cell_of(int cascade) {
    return {cascade % 2, cascade / 2};
}

SunShadow shadow_sun(const FrameContext& frame, const Sun& sun, RasterMemory& memory) {
    const ShadowSettings& settings = frame.settings.shadows;
    const int resolution = settings.resolution.value_or(by_quality(frame.settings, 1024, 1536, 2048));
    const Cascades cascades = fit_cascades(frame.viewpoint, frame.scene.bounds, sun.direction, settings, resolution);

    std::vector<RasterView> views;
    std::vector<CascadeRecord> records;
    std::vector<ShadowMapPlace> places;
    vec4 ends(static_cast<float>(cascades.maps.back().end));
    for (int index = 0; const Cascade& cascade : cascades.maps) {
        // To clip space, where depth falls from 1 at the sun's side to 0.
        const glm::dvec3 scale = glm::dvec3(2, 2, -1) / (cascade.max - cascade.min);
        const glm::dvec3 offset = glm::dvec3(-1, -1, 1) - (cascade.min * scale);
        const glm::dmat4 projection({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {offset, 1});
        const ivec2 origin = cell_of(index) * resolution;
        // Not by distance, as a far caster's shadow may fall near the camera.
        const DetailRule detail{.error =
                                    static_cast<float>(shadow_lod_error * (cascade.max.x - cascade.min.x) / resolution),
                                .distance_scale = 1};
        places.push_back({origin, resolution});
        views.push_back(make_raster_view(projection * glm::dmat4(cascades.to_sun), vec4(-sun.direction, 0), origin,
                                         ivec2(resolution), if_simplified(frame.settings, detail)));

        const glm::dvec3 to_texels(resolution / 2.0, resolution / 2.0, 1);
        records.push_back(
            {.scale = scale * to_texels, .offset = (offset + glm::dvec3(1, 1, 0)) * to_texels, .origin = origin});
        ends[index++] = static_cast<float>(cascade.end);
    }
    const ivec2 cells(std::min(settings.cascades, 2), (settings.cascades + 1) / 2);
    const graph::Image maps =
        frame.graph.image("cascades", shadow_image(frame, {cells.x * resolution, cells.y * resolution}));
    draw_shadow_maps(frame, "shadow", views, maps, memory);
    return {.record = {.cascades = frame.graph.constants<CascadeRecord>(records),
                       .to_sun = cascades.to_sun,
                       .cascade_ends = ends,
                       .resolution = resolution,
                       .blend = settings.blend,
                       .penumbra_slope = std::tan(glm::radians(sun.angular_diameter) / 2)},
            .maps = maps,
            .places = places};
}

const gpu::Shader& mask_shader(bool has_layers, bool is_soft) {
    if (has_layers) {
        return shaders::shadow_mask_soft_shadows_layered;
    }
    return is_soft ? shaders::shadow_mask_soft_shadows : shaders::shadow_mask;
}

graph::Image mask_shadow(const FrameContext& frame, const SunShadow& shadow, const Visibility& visibility,
                         const GBuffer& gbuffer) {
    const bool has_layers = frame.scene.has(is_layered);
    const graph::Image mask = frame.screen_image("shadow mask", has_layers ? gpu::Format::rgba8 : gpu::Format::r8);
    graph::Pass& pass = frame.graph.add_pass("shadow mask");
    pass.dispatch(mask_shader(has_layers, frame.has_soft_shadows() && shadow.record.penumbra_slope > 0),
                  ShadowMaskParams{frame.viewpoint.view(), shadow_style(frame, visibility, pass), shadow.read(pass),
                                   gbuffer.read(pass), pass.write(mask)},
                  frame.screen_tiles());
    return mask;
}

} // namespace

SunShadows shadow_suns(const FrameContext& frame, const Visibility& visibility, const std::optional<GBuffer>& gbuffer,
                       RasterMemory& memory) {
    SunShadows shadows;
    for (const Sun& sun : frame.scene.suns) {
        const bool casts = frame.settings.shadows.enabled && sun.casts_shadows && !frame.scene.bounds.empty();
        shadows.push_back(casts ? std::optional(shadow_sun(frame, sun, memory)) : std::nullopt);
        if (casts && gbuffer) {
            shadows.back()->mask = mask_shadow(frame, *shadows.back(), visibility, *gbuffer);
        }
    }
    return shadows;
}

} // namespace gloam::render
