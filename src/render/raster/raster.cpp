#include "render/raster/raster.h"

#include "generated/render_shaders.h"
#include "render/raster/job.h"
#include "render/raster/pyramid.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <utility>
#include <vector>

namespace gloam::render {
namespace {

RasterMode choose_mode(const FrameContext& frame, RasterOutput output) {
    const gpu::Adapter& adapter = frame.adapter;
    const RasterMode wanted = frame.settings.raster.mode;
    if (wanted != RasterMode::automatic) {
        if (wanted != RasterMode::hardware && !adapter.has_64_bit_atomics) {
            throw Error(fmt::format("raster.mode: {} has no 64-bit atomics, so use auto or hardware", adapter.name()));
        }
        // Shadow maps have one image, which only one of the rasterisers can write.
        return wanted == RasterMode::split && output == RasterOutput::depth ? RasterMode::hardware : wanted;
    }
    if (!adapter.has_64_bit_atomics) {
        return RasterMode::hardware;
    }
    // A CPU driver fills large triangles faster than our shaders do, but spends longer on each small one.
    constexpr std::uint64_t mostly_small_from = 1'000'000;
    if (adapter.is_compute_part || (adapter.is_cpu() && frame.scene.triangle_count() >= mostly_small_from)) {
        return RasterMode::compute;
    }
    return output == RasterOutput::ids ? RasterMode::split : RasterMode::hardware;
}

RasterView camera_view(const FrameContext& frame, const glm::dmat4& to_clip) {
    const Viewpoint& viewpoint = frame.viewpoint;
    const View& view = viewpoint.view();
    const float error = frame.lod_error() * view.pixel_scale.y;
    const bool is_parallel = viewpoint.is_orthographic();
    const DetailRule rule{
        .error = is_parallel ? error : 0, .error_per_metre = is_parallel ? 0 : error, .distance_scale = 1};
    return make_raster_view(to_clip, is_parallel ? vec4(-viewpoint.ahead(), 0) : vec4(0, 0, 0, 1), ivec2(0), view.size,
                            if_simplified(frame.settings, rule));
}

/// Draws what the job has just found visible.
void draw_round(const FrameContext& frame, RasterJob& job, RasterMode mode, Drawn& drawn) {
    const RasterJob::Target target = [&](graph::Pass& pass) {
        return RasterTarget{.depths_and_ids = pass.write(*drawn.depths_and_ids),
                            .width = static_cast<uint>(frame.size.width)};
    };
    job.sort_triangles(target);
    if (mode != RasterMode::hardware) {
        job.draw_in_compute(target);
    }
    if (mode != RasterMode::compute) {
        const Drawn::Attachments& images = drawn.rounds.emplace_back(
            frame.graph.image("hardware depth", {frame.size, gpu::Format::depth, gpu::ImageUse::attachment}),
            frame.graph.image("hardware IDs", {frame.size, gpu::Format::r32ui, gpu::ImageUse::attachment}));
        job.draw_in_hardware(frame.size, [&](graph::Pass& pass) { pass.render_to(images.depth, images.ids); });
    }
}

/// The last frame's depths only decide what is drawn first, so the result does not depend on them: Haar and Aaltonen,
/// "GPU-Driven Rendering Pipelines".
void draw_in_two_rounds(const FrameContext& frame, RasterJob& job, RasterMode mode, Drawn& drawn,
                        RasterMemory& memory) {
    const Pyramid pyramid(frame);
    const PastFrame now{frame.viewpoint.eye(), frame.viewpoint.view().to_clip, frame.time};
    const std::optional<PastFrame> past = std::exchange(memory.pyramid_view, now);
    RasterJob::Occluders past_occluders;
    if (past && pyramid.has_past()) {
        past_occluders = [&](graph::Pass& pass) { return pyramid.read(pass, frame.to_clip_of(*past)); };
    }
    job.cull(past_occluders);
    draw_round(frame, job, mode, drawn);
    pyramid.build(drawn);
    job.cull_postponed([&](graph::Pass& pass) { return pyramid.read(pass, now.to_clip); });
    draw_round(frame, job, mode, drawn);
}

Visibility merge(const FrameContext& frame, const Drawn& drawn, const graph::Buffer<Candidate>& candidates) {
    if (!drawn.depths_and_ids && drawn.rounds.size() == 1) {
        return {drawn.rounds[0].depth, drawn.rounds[0].ids, candidates};
    }
    const Visibility merged{frame.screen_image("depth", gpu::Format::r32f),
                            frame.screen_image("triangle IDs", gpu::Format::r32ui), candidates};
    graph::Pass& pass = frame.graph.add_pass("view merge");
    pass.dispatch(shaders::merge, MergeParams{drawn.read(pass), pass.write(merged.depth), pass.write(merged.ids)},
                  frame.screen_tiles());
    return merged;
}

} // namespace

RasterView make_raster_view(const glm::dmat4& to_clip, vec4 eye, ivec2 origin, ivec2 size, const DetailRule& detail) {
    const glm::dmat4 rows = glm::transpose(to_clip);
    const vec4 everywhere(0, 0, 0, 1);
    const auto plane = [&](const glm::dvec4& terms) {
        const double length = glm::length(glm::dvec3(terms));
        return length > 0 ? vec4(terms / length) : everywhere; // a far plane at infinity keeps all
    };
    return {.to_clip = to_clip,
            .planes = {plane(rows[2]), plane(rows[3] - rows[2]), plane(rows[3] + rows[0]), plane(rows[3] - rows[0]),
                       plane(rows[3] + rows[1]), plane(rows[3] - rows[1]), everywhere, everywhere},
            .limit = {0, 0, 0, endless_range},
            .eye = eye,
            .origin = origin,
            .size = size,
            .detail = detail};
}

DetailRule if_simplified(const Settings& settings, const DetailRule& rule) {
    return settings.lod.enabled ? rule : DetailRule{.error = -1};
}

Visibility draw_visibility(const FrameContext& frame, RasterMemory& memory) {
    return draw_visibility(frame, frame.viewpoint.view().to_clip, memory);
}

Visibility draw_visibility(const FrameContext& frame, const glm::dmat4& to_clip, RasterMemory& memory) {
    const RasterView view = camera_view(frame, to_clip);
    const RasterMode mode = choose_mode(frame, RasterOutput::ids);
    RasterJob job(frame, "view", RasterOutput::ids, mode, std::span(&view, 1), memory);
    Drawn drawn{frame.size};
    if (mode != RasterMode::hardware) {
        drawn.depths_and_ids = frame.graph.buffer<uint64_t>("visibility", frame.pixel_count());
        job.clear_pass().fill(*drawn.depths_and_ids);
    }
    if (frame.settings.raster.culling && frame.settings.raster.occlusion) {
        draw_in_two_rounds(frame, job, mode, drawn, memory);
    } else {
        job.cull();
        draw_round(frame, job, mode, drawn);
    }
    return merge(frame, drawn, job.candidates());
}

Fragments draw_fragments(const FrameContext& frame, const graph::Image& opaque_depth, RasterMemory& memory) {
    const RasterView view = camera_view(frame, frame.viewpoint.view().to_clip);
    RasterJob job(frame, "see-through", RasterOutput::fragments, RasterMode::compute, std::span(&view, 1), memory);
    job.cull();

    const uint room = memory.fragments.within(~0U);
    const Fragments fragments{.heads = frame.graph.buffer<uint>("fragment heads", frame.pixel_count()),
                              .list = frame.graph.buffer<Fragment>("fragments", room),
                              .queue = job.add_queue(memory.fragments, room),
                              .candidates = job.candidates()};
    job.clear_pass().fill(fragments.heads);
    const RasterJob::Target target = [&](graph::Pass& pass) {
        return RasterTarget{.fragment_heads = pass.write(fragments.heads),
                            .fragments = pass.write(fragments.list),
                            .fragment_queue = pass.write(fragments.queue),
                            .fragment_capacity = room,
                            .opaque_depth = pass.read(opaque_depth),
                            .width = static_cast<uint>(frame.size.width)};
    };
    job.sort_triangles(target);
    job.draw_in_compute(target);
    return fragments;
}

gpu::ImageInfo shadow_image(const FrameContext& frame, Size size) {
    return choose_mode(frame, RasterOutput::depth) == RasterMode::compute
               ? gpu::ImageInfo{size, gpu::Format::depth_bits}
               : gpu::ImageInfo{size, gpu::Format::depth, gpu::ImageUse::attachment};
}

void draw_shadow_maps(const FrameContext& frame, std::string_view name, std::span<const RasterView> views,
                      const graph::Image& maps, bool keeps_the_rest, RasterMemory& memory) {
    const RasterMode mode = choose_mode(frame, RasterOutput::depth);
    const RasterJob::Target target = [&](graph::Pass& pass) { return RasterTarget{.depths = pass.write(maps)}; };
    RasterJob job(frame, name, RasterOutput::depth, mode, views, memory);
    job.cull();
    job.sort_triangles(target);

    std::vector<graph::Region> regions;
    ivec2 largest(0);
    for (const RasterView& view : views) {
        regions.push_back({view.origin, view.size});
        largest = glm::max(largest, view.size);
    }
    if (mode == RasterMode::compute) {
        // Vulkan's own clear goes through the raster hardware, of which a compute part has next to none.
        job.clear_pass().dispatch(shaders::clear_depth, ClearParams{job.views(), job.clear_pass().write(maps)},
                                  uvec3(uvec2(graph::groups(Size{largest.x, largest.y}, clear_side)), views.size()));
        job.draw_in_compute(target);
    } else {
        job.draw_in_hardware(maps.size, [&](graph::Pass& pass) {
            if (keeps_the_rest) {
                pass.render_to_regions(maps, regions);
            } else {
                pass.render_to(maps, std::nullopt);
            }
        });
    }
}

} // namespace gloam::render
