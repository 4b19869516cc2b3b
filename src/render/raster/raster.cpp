#include "render/raster/raster.h"

#include "generated/render_shaders.h"
#include "render/raster/job.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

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
    if (adapter.is_compute_part) {
        return RasterMode::compute;
    }
    return output == RasterOutput::ids ? RasterMode::split : RasterMode::hardware;
}

RasterView camera_view(const Viewpoint& viewpoint) {
    const vec4 eye = viewpoint.is_orthographic() ? vec4(-viewpoint.ahead(), 0) : vec4(0, 0, 0, 1);
    return make_raster_view(viewpoint.view().to_clip, eye, ivec2(0), viewpoint.view().size);
}

Visibility merge(const FrameContext& frame, const graph::Buffer<uint64_t>& depths_and_ids,
                 const std::optional<Visibility>& hardware, const graph::Buffer<Candidate>& candidates) {
    const Visibility merged{frame.screen_image("depth", gpu::Format::r32f),
                            frame.screen_image("triangle IDs", gpu::Format::r32ui), candidates};
    graph::Pass& pass = frame.graph.add_pass("view merge");
    pass.dispatch(shaders::merge,
                  MergeParams{.depths_and_ids = pass.read(depths_and_ids),
                              .hardware_depth = hardware ? pass.read(hardware->depth) : SampledImage{},
                              .hardware_ids = hardware ? pass.read(hardware->ids) : SampledImage{},
                              .depth = pass.write(merged.depth),
                              .ids = pass.write(merged.ids),
                              .size = frame.viewpoint.view().size},
                  frame.screen_tiles());
    return merged;
}

} // namespace

RasterView make_raster_view(const glm::dmat4& to_clip, vec4 eye, ivec2 origin, ivec2 size) {
    const glm::dmat4 rows = glm::transpose(to_clip);
    const auto plane = [](const glm::dvec4& terms) {
        const double length = glm::length(glm::dvec3(terms));
        return length > 0 ? vec4(terms / length) : vec4(0, 0, 0, 1); // a far plane at infinity keeps all
    };
    return {.to_clip = to_clip,
            .planes = {plane(rows[3] + rows[0]), plane(rows[3] - rows[0]), plane(rows[3] + rows[1]),
                       plane(rows[3] - rows[1]), plane(rows[3] - rows[2]), plane(rows[2])},
            .eye = eye,
            .origin = origin,
            .size = size};
}

Visibility draw_visibility(const FrameContext& frame, RasterMemory& memory) {
    const View& camera = frame.viewpoint.view();
    const RasterView view = camera_view(frame.viewpoint);
    const RasterMode mode = choose_mode(frame, RasterOutput::ids);
    RasterJob job(frame, RasterOutput::ids, mode, std::span(&view, 1), memory);

    graph::Buffer<uint64_t> depths_and_ids;
    if (mode != RasterMode::hardware) {
        depths_and_ids = frame.graph.buffer<uint64_t>("visibility", frame.pixel_count());
        job.clear_pass().fill(depths_and_ids);
    }
    const RasterJob::Target target = [&](graph::Pass& pass) {
        return RasterTarget{.depths_and_ids = pass.write(depths_and_ids), .width = static_cast<uint>(camera.size.x)};
    };
    job.cull();
    job.sort_triangles(target);
    if (mode != RasterMode::hardware) {
        job.draw_in_compute(target);
    }
    if (mode == RasterMode::compute) {
        return merge(frame, depths_and_ids, std::nullopt, job.candidates());
    }

    const Visibility hardware{
        frame.graph.image("hardware depth", {frame.size, gpu::Format::depth, gpu::ImageUse::attachment}),
        frame.graph.image("hardware IDs", {frame.size, gpu::Format::r32ui, gpu::ImageUse::attachment}),
        job.candidates()};
    job.draw_in_hardware(hardware.depth, hardware.ids);
    return mode == RasterMode::hardware ? hardware : merge(frame, depths_and_ids, hardware, job.candidates());
}

Fragments draw_fragments(const FrameContext& frame, const graph::Image& opaque_depth, RasterMemory& memory) {
    const RasterView view = camera_view(frame.viewpoint);
    RasterJob job(frame, RasterOutput::fragments, RasterMode::compute, std::span(&view, 1), memory);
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

graph::Image draw_shadow_maps(const FrameContext& frame, std::span<const RasterView> views, Size size,
                              RasterMemory& memory) {
    const RasterMode mode = choose_mode(frame, RasterOutput::depth);
    const bool in_compute = mode == RasterMode::compute;
    const graph::Image maps = frame.graph.image(
        "shadow maps", in_compute ? gpu::ImageInfo{size, gpu::Format::depth_bits}
                                  : gpu::ImageInfo{size, gpu::Format::depth, gpu::ImageUse::attachment});
    const RasterJob::Target target = [&](graph::Pass& pass) { return RasterTarget{.depths = pass.write(maps)}; };

    RasterJob job(frame, RasterOutput::depth, mode, views, memory);
    job.cull();
    job.sort_triangles(target);
    if (in_compute) {
        // Vulkan's own clear goes through the raster hardware, of which a compute part has next to none.
        job.clear_pass().dispatch(shaders::clear_depth,
                                  ClearParams{job.clear_pass().write(maps), {size.width, size.height}},
                                  graph::groups(size, clear_side));
        job.draw_in_compute(target);
    } else {
        job.draw_in_hardware(maps, std::nullopt);
    }
    return maps;
}

} // namespace gloam::render
