#include "render/shadows/suns.h"

#include "generated/render_shaders.h"
#include "render/common/particles.h"
#include "render/common/quality.h"
#include "render/raster/raster.h"
#include "render/shadows/cascades.h"
#include "render/shadows/outline.h"
#include "render/shadows/params.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace gloam::render {
namespace {

/// The maps lie two to a row.
ivec2 cell_of(int cascade) {
    return {cascade % 2, cascade / 2};
}

/// Puts the planes along the outline's longest edges in place of all but the view's far one.
void cull_to_outline(RasterView& view, const std::vector<glm::dvec2>& outline, double margin,
                     const glm::dmat3& to_sun) {
    std::vector<std::pair<glm::dvec2, glm::dvec2>> edges; // start and way
    edges.reserve(outline.size());
    for (std::size_t index = 0; index < outline.size(); ++index) {
        edges.emplace_back(outline[index], outline[(index + 1) % outline.size()] - outline[index]);
    }
    std::ranges::stable_sort(edges, std::greater{}, [](const auto& edge) { return glm::length(edge.second); });
    for (std::size_t index = 0; index < std::min(edges.size(), view.planes.size() - 1); ++index) {
        if (const auto& [start, way] = edges[index]; glm::length(way) > margin) {
            const glm::dvec2 inward = glm::normalize(glm::dvec2(-way.y, way.x));
            view.planes[index + 1] = {glm::dvec3(inward, 0) * to_sun, margin - glm::dot(inward, start)};
        }
    }
}

class SunMaps {
public:
    SunMaps(const FrameContext& frame, const Sun& sun)
        : frame_(&frame), sun_(&sun),
          resolution_(frame.settings.shadows.resolution.value_or(by_quality(frame.settings, 1024, 1536, 2048))),
          penumbra_slope_(frame.has_soft_shadows() ? std::tan(glm::radians(sun.angular_diameter) / 2) : 0),
          cascades_(
              fit_cascades(frame.viewpoint, frame.scene.bounds, sun.direction, frame.settings.shadows, resolution_)) {}

    SunShadow draw(RasterMemory& memory) {
        const int count = frame_->settings.shadows.cascades;
        vec4 ends(static_cast<float>(cascades_.maps.back().end));
        for (int index = 0; const Cascade& cascade : cascades_.maps) {
            add(cascade, cell_of(index) * resolution_);
            ends[index++] = static_cast<float>(cascade.end);
        }
        const Size size{std::min(count, 2) * resolution_, (count + 1) / 2 * resolution_};
        const graph::Image maps = frame_->graph.image("cascades", shadow_image(*frame_, size));
        if (!views_.empty()) {
            draw_shadow_maps(*frame_, "shadow", views_, maps, false, memory);
        }
        return {.record = {.cascades = frame_->graph.constants<CascadeRecord>(records_),
                           .to_sun = cascades_.to_sun,
                           .cascade_ends = ends,
                           .resolution = resolution_,
                           .blend = frame_->settings.shadows.blend,
                           .penumbra_slope = penumbra_slope_},
                .maps = maps,
                .places = places_};
    }

private:
    void add(const Cascade& cascade, ivec2 origin) {
        // Depth falls from 1 at the sun's side to 0.
        const glm::dvec3 scale = glm::dvec3(resolution_, resolution_, -1) / (cascade.max - cascade.min);
        const glm::dvec3 offset = glm::dvec3(0, 0, 1) - (cascade.min * scale);
        records_.push_back({.scale = scale, .offset = offset, .origin = origin});

        const std::vector<glm::dvec2> outline = outline_of(cascade);
        const double margin = lookup_reach(cascade);
        ivec2 first(resolution_);
        ivec2 end(0);
        for (const glm::dvec2& corner : outline) {
            const glm::dvec2 texel = (corner * scale.x) + glm::dvec2(offset);
            first = glm::min(first, ivec2(glm::clamp<2, double>(texel - (margin * scale.x), 0, resolution_)));
            end = glm::max(end, ivec2(glm::clamp<2, double>(texel + (margin * scale.x) + 1.0, 0, resolution_)));
        }
        places_.push_back({origin, resolution_, {first, end}});
        if (first.x >= end.x || first.y >= end.y) {
            return;
        }

        const glm::dvec3 to_clip(2.0 / glm::dvec2(end - first), 1);
        const glm::dmat4 projection =
            glm::scale(glm::translate(glm::dmat4(1), (offset - glm::dvec3(glm::dvec2(first + end) / 2.0, 0)) * to_clip),
                       scale * to_clip);
        // Leaves need no bias that would have to clear their error, and the filter blurs them.
        constexpr float foliage_slack = 2;
        // Not by distance, as a far caster's shadow may fall near the camera.
        const DetailRule detail{.error = static_cast<float>(shadow_lod_error / scale.x),
                                .distance_scale = 1,
                                .foliage_slack = foliage_slack};
        views_.push_back(make_raster_view(projection * glm::dmat4(cascades_.to_sun), vec4(-sun_->direction, 0),
                                          origin + first, end - first, if_simplified(frame_->settings, detail)));
        cull_to_outline(views_.back(), outline, margin, cascades_.to_sun);
    }

    [[nodiscard]] std::vector<glm::dvec2> outline_of(const Cascade& cascade) const {
        const Viewpoint& viewpoint = frame_->viewpoint;
        Bounds receivers = frame_->scene.bounds;
        double start = cascade.start;
        if (frame_->settings.fog.mode == FogMode::volumetric || has_lit_particles(frame_->scene)) {
            // Shadows fall on all the air in view.
            start = &cascade == &cascades_.maps.front() ? viewpoint.near_plane() : start;
            const double reach = 2 * (std::abs(start) + cascade.end + viewpoint.half_diagonal(cascade.end));
            receivers = {viewpoint.eye() - reach, viewpoint.eye() + reach};
        }
        // A little deeper, as shaders round depths in their own way.
        return outline_of_receivers(viewpoint, start * 0.999, cascade.end * 1.001, receivers, cascades_.to_sun);
    }

    /// In metres: how far to the side of a receiver its shadow is looked up.
    [[nodiscard]] double lookup_reach(const Cascade& cascade) const {
        const glm::dvec3 size = cascade.max - cascade.min;
        const View& view = frame_->viewpoint.view();
        const double pixel = view.pixel_scale.y * (view.is_orthographic != 0 ? 1 : cascade.end);
        const double lift = (pixel * (1 + frame_->lod_error())) + (most_bulge * size.x / resolution_);
        return std::min(size.z * penumbra_slope_, size.x * widest_sun_penumbra) + lift +
               (size.x / resolution_ * (frame_->settings.shadows.kernel + 3)) + frame_->scene.lookup_shift;
    }

    const FrameContext* frame_;
    const Sun* sun_;
    int resolution_;
    float penumbra_slope_;
    Cascades cascades_;
    std::vector<RasterView> views_;
    std::vector<CascadeRecord> records_;
    std::vector<ShadowMapPlace> places_;
};

const gpu::Shader& mask_shader(bool has_layers, bool is_soft) {
    if (has_layers) {
        return is_soft ? shaders::shadow_mask_soft_shadows_layered : shaders::shadow_mask_layered;
    }
    return is_soft ? shaders::shadow_mask_soft_shadows : shaders::shadow_mask;
}

graph::Image mask_shadow(const FrameContext& frame, const SunShadow& shadow, const Visibility& visibility,
                         const GBuffer& gbuffer) {
    const bool has_layers = frame.scene.has(is_layered);
    const graph::Image mask = frame.screen_image("shadow mask", has_layers ? gpu::Format::rgba16f : gpu::Format::r32f);
    graph::Pass& pass = frame.graph.add_pass("shadow mask");
    pass.dispatch(mask_shader(has_layers, shadow.record.penumbra_slope > 0),
                  ShadowMaskParams{frame.viewpoint.view(), shadow_style(frame, visibility, pass), shadow.read(pass),
                                   gbuffer.read(pass), pass.write(mask)},
                  graph::groups(frame.size, mask_group_side));
    return mask;
}

} // namespace

SunShadows shadow_suns(const FrameContext& frame, const Visibility& visibility, const std::optional<GBuffer>& gbuffer,
                       RasterMemory& memory) {
    SunShadows shadows;
    for (const Sun& sun : frame.scene.suns) {
        const bool casts = frame.settings.shadows.enabled && sun.casts_shadows && !frame.scene.bounds.empty();
        shadows.push_back(casts ? std::optional(SunMaps(frame, sun).draw(memory)) : std::nullopt);
        if (casts && gbuffer) {
            shadows.back()->mask = mask_shadow(frame, *shadows.back(), visibility, *gbuffer);
        }
    }
    return shadows;
}

} // namespace gloam::render
