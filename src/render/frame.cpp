#include "render/frame.h"

#include "render/antialiasing/antialiasing.h"
#include "render/common/quality.h"
#include "render/debug/debug_view.h"
#include "render/decals/decals.h"
#include "render/extensions/passes.h"
#include "render/focus/focus.h"
#include "render/fog/fog.h"
#include "render/gi/gather.h"
#include "render/gi/reflections.h"
#include "render/grass/meadows.h"
#include "render/lighting/lighting.h"
#include "render/motion/motion.h"
#include "render/particles/particles.h"
#include "render/particles/systems.h"
#include "render/post/average.h"
#include "render/post/exposure.h"
#include "render/post/finish.h"
#include "render/raster/raster.h"
#include "render/resolve/resolve.h"
#include "render/shadows/suns.h"
#include "render/sky/sky.h"
#include "render/transparency/transparency.h"
#include "render/water/water.h"
#include "render/water/waters.h"

#include <glm/common.hpp>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>

namespace gloam::render {
namespace {

graph::Image shade_aside(const FrameContext& frame, Lighting& lighting, FrameMemory& memory) {
    const GBuffer gbuffer = resolve_materials(frame, lighting.visibility);
    apply_decals(frame, bin_decals(frame, lighting.visibility), gbuffer);
    lighting.clusters = cluster_lights(frame, lighting.lamps);
    lighting.shadows = shadow_suns(frame, lighting.visibility, gbuffer, memory.probe_shadows);
    if (lighting.voxels) {
        lighting.ambience = gather_ambience(frame, lighting, gbuffer, 1);
    }
    return shade(frame, lighting, gbuffer, std::nullopt).image;
}

graph::Image draw_for_probe(const FrameContext& frame, Lighting& lighting, FrameMemory& memory) {
    lighting.visibility = draw_visibility(frame, memory.probe_views);
    return shade_aside(frame, lighting, memory);
}

/// The result has the picture's size.
ExposedImage anti_alias(const FrameContext& frame, const ExposedImage& drawn, const Visibility& visibility,
                        const graph::Image& nearest, const DrawnParticles& particles) {
    if (frame.anti_aliasing == AntiAliasing::taa) {
        const ExposedImage blended =
            blend_with_past(frame, drawn, find_motion(frame, visibility, nearest), particles.restlessness);
        return {particles.with_sparks(frame, blended.radiance), blended.exposure};
    }
    const ExposedImage smooth = frame.anti_aliasing == AntiAliasing::smaa ? smooth_edges(frame, drawn) : drawn;
    return frame.size == frame.picture_size ? smooth : enlarge(frame, smooth);
}

bool is_deferred(const FrameContext& frame) {
    return frame.settings.shading.path == ShadingPath::deferred || frame.settings.debug.view != DebugView::none ||
           frame.scene.terrains != nullptr;
}

bool needs_gbuffer(const FrameContext& frame, const UserPasses& user_passes) {
    return is_deferred(frame) || frame.settings.gi.mode != GiMode::off || user_passes.any() ||
           !frame.scene.reflection_probes.empty() || frame.scene.waters != nullptr;
}

Covering covering_of(const FrameContext& frame) {
    Covering covering;
    if (frame.scene.decals != nullptr) {
        cover_with_decals(frame, covering);
    }
    if (frame.scene.meadows != nullptr) {
        frame.scene.meadows->cover(frame, covering);
    }
    if (frame.scene.waters != nullptr) {
        frame.scene.waters->cover(frame, covering);
    }
    return covering;
}

/// All that lies between the eye and the opaque surfaces. It leaves the nearest surface, water included, as the
/// lighting's depth.
void add_media(const FrameContext& frame, FrameMemory& memory, Lighting& lighting,
               const std::optional<GBuffer>& gbuffer, std::optional<SkyView> sky, Radiance& radiance) {
    const graph::Image opaque = lighting.visibility.depth;
    const MirrorDrawing mirror{&memory.probe_views,
                               [&](const FrameContext& view, Lighting& its) { return shade_aside(view, its, memory); }};
    const auto water = frame.scene.waters != nullptr
                           ? draw_water(frame, lighting, *gbuffer, radiance, describe_fog(frame), mirror)
                           : std::nullopt;
    lighting.visibility.depth = water ? water->air : opaque;
    if (sky) {
        sky->depth = lighting.visibility.depth;
        draw_sky(frame, *sky, radiance);
    }
    if (frame.settings.fog.mode != FogMode::off) {
        add_fog(frame, lighting, radiance);
    }
    lighting.visibility.depth = water ? water->nearest : opaque;
    if (frame.scene.has(is_see_through)) {
        blend_see_through(frame, lighting, radiance, memory.see_through);
    }
}

/// Takes the radiance through the lens, and meters it.
ExposedImage expose(const FrameContext& frame, const ExposureMeter& meter, Radiance radiance, const graph::Image& depth,
                    const DrawnParticles& particles, const std::optional<StillFrame>& still) {
    if (frame.settings.post.focus.enabled && !(still && still->is_measurement)) {
        radiance = blur_out_of_focus(frame, radiance, depth);
    }
    // TAA would smear sparks, so there they are added after it, and only metered here.
    const bool defers_sparks = frame.anti_aliasing == AntiAliasing::taa;
    radiance = defers_sparks ? radiance : particles.with_sparks(frame, radiance);
    if (still) {
        radiance = average_frames(frame, radiance, still->index);
    }
    const bool meters_sparks = defers_sparks && !frame.settings.post.exposure;
    return {radiance, meter.measure(meters_sparks ? particles.with_sparks(frame, radiance) : radiance)};
}

} // namespace

FrameImages add_frame(const FrameContext& frame, FrameMemory& memory, const std::optional<StillFrame>& still) {
    const ExposureMeter meter(frame);
    UserPasses user_passes(frame);
    const DebugView debug_view = frame.settings.debug.view;
    const bool is_baking = still && still->bake != nullptr;

    if (frame.scene.meadows != nullptr) {
        frame.scene.meadows->grow(frame);
    }
    const Visibility visibility = draw_visibility(frame, memory.view);
    const auto gbuffer =
        needs_gbuffer(frame, user_passes) ? std::optional(resolve_materials(frame, visibility)) : std::nullopt;
    Lighting lighting{.visibility = visibility, .sky_table = sky_table(frame), .brdf_table = brdf_table(frame)};
    const std::optional<SkyView> sky = memory.sky.update(frame, lighting);
    frame.graph.flush();

    frame.scene.send_lights();
    const std::optional<BinnedDecals> decals = bin_decals(frame, visibility);
    if (gbuffer) {
        apply_decals(frame, decals, *gbuffer);
    }
    const auto shaded_gbuffer = is_deferred(frame) ? gbuffer : std::nullopt;
    lighting.lamps = memory.lamp_atlas.update(frame, memory.lamps);
    lighting.clusters = cluster_lights(frame, lighting.lamps);
    lighting.shadows = shadow_suns(frame, visibility, shaded_gbuffer, memory.shadows);
    memory.gi.update(frame, lighting, memory.voxels, covering_of(frame));
    if (is_baking) {
        bake_block(frame, lighting, *still->bake);
    } else if (frame.scene.particles != nullptr) {
        frame.scene.particles->simulate(frame, lighting);
    }
    memory.probes.update(frame, lighting,
                         [&](const FrameContext& view, Lighting& its) { return draw_for_probe(view, its, memory); });
    if (lighting.voxels) {
        lighting.ambience = gather_ambience(frame, lighting, *gbuffer, memory.gi.steady_frames());
    }

    Radiance radiance = shade(frame, lighting, shaded_gbuffer, still ? std::nullopt : meter.expected(), decals);
    const auto reflections = gbuffer ? add_reflections(frame, lighting, *gbuffer, radiance) : std::nullopt;
    add_media(frame, memory, lighting, gbuffer, sky, radiance);
    const graph::Image depth = lighting.visibility.depth;
    const auto particles = is_baking ? DrawnParticles{} : draw_particles(frame, lighting, radiance);
    user_passes.run_on_radiance(gbuffer, radiance);
    const ExposedImage exposed = expose(frame, meter, radiance, depth, particles, still);

    graph::Image picture =
        frame.graph.image("picture", {frame.picture_size, gpu::Format::rgba8, gpu::ImageUse::canvas});
    if (debug_view == DebugView::none || debug_view == DebugView::probes) {
        finish_picture(frame, anti_alias(frame, exposed, visibility, depth, particles), depth, memory.lut.record(),
                       picture);
        user_passes.run_on_picture(gbuffer, picture);
    }
    if (debug_view != DebugView::none) {
        const auto motion = debug_view == DebugView::motion
                                ? std::optional(find_motion(frame, visibility, depth).current)
                                : std::nullopt;
        draw_debug_view(frame, {*gbuffer, lighting, exposed.exposure, motion, reflections}, picture);
    }
    return {picture, exposed.radiance.image, visibility.depth};
}

Sampling plan_sampling(const Settings& settings, Size picture, const std::optional<StillFrame>& still, uint number) {
    if ((still && (still->count > 1 || still->is_measurement)) || settings.debug.view != DebugView::none) {
        return {.size = picture, .jitter = still ? still->jitter() : glm::dvec2(0)};
    }
    const double scale = settings.post.render_scale.value_or(by_quality(settings, 0.5F, 0.8F, 1.0F));
    const auto scaled = [scale](int side) { return std::max(static_cast<int>(std::lround(side * scale)), 1); };
    Sampling sampling{{scaled(picture.width), scaled(picture.height)}, settings.post.anti_aliasing};
    if (sampling.anti_aliasing == AntiAliasing::taa && still) {
        sampling.anti_aliasing = AntiAliasing::smaa;
    } else if (sampling.anti_aliasing == AntiAliasing::taa) {
        // Roberts's sequence: a run of any length covers the pixel evenly, so it suits every scale.
        constexpr double plastic = 1.324717957244746;
        sampling.jitter = glm::fract(0.5 + (glm::dvec2(number) / glm::dvec2(plastic, plastic * plastic))) - 0.5;
    }
    return sampling;
}

glm::dvec2 StillFrame::jitter() const {
    // A lattice with one sample in each column and row, spread by the golden ratio.
    std::int64_t step = std::llround(count / std::numbers::phi);
    while (std::gcd(step, count) != 1) {
        ++step;
    }
    return ((glm::dvec2(index, index * step % count) + 0.5) / static_cast<double>(count)) - 0.5;
}

} // namespace gloam::render
