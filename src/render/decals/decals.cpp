#include "render/decals/decals.h"

#include "generated/render_shaders.h"
#include "render/decals/params.h"
#include "scene/decals.h"

#include <gloam/decal.h>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::render {
namespace {

/// Keeps the first axis, and the plane of the first two.
glm::dmat3 without_shear(glm::dmat3 axes) {
    for (int axis = 1; axis < 3; ++axis) {
        for (int before = 0; before < axis; ++before) {
            axes[axis] -= axes[before] * (glm::dot(axes[axis], axes[before]) / glm::dot(axes[before], axes[before]));
        }
    }
    return axes;
}

DecalRecord record_of(const Decal& decal, uint material, double age) {
    constexpr float sharpest = 1e-4F;
    const float gone = std::cos(glm::radians(decal.max_angle));
    const float whole = std::cos(glm::radians(std::max(decal.max_angle - decal.angle_fade, 0.0F)));
    return {.material = material,
            .cosines = {std::min(gone, whole - sharpest), whole},
            .depth_fade = std::max(decal.depth_fade, sharpest),
            .presence = detail::presence(decal, age),
            .glow = detail::glow(decal, age),
            .color = decal.color_share,
            .finish = decal.finish_share};
}

bool is_in_view(const View& view, const DecalRecord& decal) {
    const vec3 low = decal.center - decal.reach;
    const vec3 high = decal.center + decal.reach;
    const float far = view.is_orthographic != 0 ? 1 : high.z;
    const vec2 first = view.pixel_offset * far;
    const vec2 last = (view.pixel_offset + (view.pixel_scale * vec2(view.size))) * far;
    return far > 0 && high.x >= first.x && high.y >= first.y && low.x <= last.x && low.y <= last.y;
}

DecalRecord placed(const Decals::Box& box, const glm::dmat3& turn, const glm::dvec3& eye) {
    const glm::dmat3 axes = turn * box.half_axes;
    DecalRecord record = box.record;
    record.to_box = glm::inverse(axes);
    record.center = turn * (box.center - eye);
    record.reach = glm::abs(axes[0]) + glm::abs(axes[1]) + glm::abs(axes[2]);
    return record;
}

std::vector<DecalRecord> records_in_view(const Decals& decals, const Viewpoint& viewpoint) {
    const glm::dmat3 to_eye = glm::transpose(glm::dmat3(viewpoint.view().to_world));
    std::vector<DecalRecord> records;
    for (const Decals::Box& box : decals.boxes()) {
        const DecalRecord record = placed(box, to_eye, viewpoint.eye());
        if (record.presence > 0 && is_in_view(viewpoint.view(), record)) {
            records.push_back(record);
        }
    }
    return records;
}

} // namespace

bool Decals::update(detail::World& world, MaterialTable& materials, const DecalSettings& settings, double time) {
    // The old boxes live until the new are made, so that their materials stay on the GPU.
    const std::vector<Box> before = std::exchange(boxes_, {});
    if (!settings.enabled) {
        return false;
    }
    for (const detail::EntityId id : world.holders<Decal>()) {
        const Decal& decal = *world.find<Decal>(id);
        const glm::dmat4 matrix = world.world_matrix(id) * Transform{.scale = decal.size / 2.0F}.matrix();
        if (std::isnormal(static_cast<float>(glm::determinant(matrix)))) {
            std::shared_ptr material = materials.get(decal.material);
            const DecalRecord record = record_of(decal, material->index, time - world.decal_start(id));
            boxes_.push_back({matrix[3], without_shear(matrix), decal.order, record, std::move(material)});
        }
    }
    if (!std::ranges::is_sorted(boxes_, {}, &Box::order)) {
        std::ranges::stable_sort(boxes_, {}, &Box::order);
    }
    return !boxes_.empty();
}

std::optional<BinnedDecals> bin_decals(const FrameContext& frame, const Visibility& visibility) {
    const std::vector<DecalRecord> records = frame.scene.decals != nullptr
                                                 ? records_in_view(*frame.scene.decals, frame.viewpoint)
                                                 : std::vector<DecalRecord>();
    if (records.empty()) {
        return std::nullopt;
    }
    const uvec3 tiles = frame.screen_tiles();
    const std::size_t tile_count = std::size_t{tiles.x} * tiles.y;
    const uint words = graph::groups(records.size(), 32).x;
    const BinnedDecals binned{
        .reader = {.records = frame.graph.constants<DecalRecord>(records), .words = words, .tiles_across = tiles.x},
        .masks = frame.graph.buffer<uint>("decal masks", tile_count * words),
        .spans = frame.graph.buffer<uvec2>("decal spans", tile_count)};
    graph::Pass& pass = frame.graph.add_pass("bin decals");
    pass.dispatch(shaders::bin_decals,
                  BinDecalsParams{.view = frame.viewpoint.view(),
                                  .records = binned.reader.records,
                                  .masks = pass.write(binned.masks),
                                  .spans = pass.write(binned.spans),
                                  .depth = pass.read(visibility.depth),
                                  .count = gpu::count_of(records)},
                  tiles);
    return binned;
}

void apply_decals(const FrameContext& frame, const std::optional<BinnedDecals>& decals, const GBuffer& gbuffer) {
    if (!decals) {
        return;
    }
    graph::Pass& pass = frame.graph.add_pass("decals");
    pass.dispatch(gbuffer.coats ? shaders::apply_decals_layered : shaders::apply_decals,
                  ApplyDecalsParams{.view = frame.viewpoint.view(),
                                    .scene = frame.scene.record,
                                    .decals = decals->read(pass),
                                    .before = gbuffer.read(pass),
                                    .after = gbuffer.write(pass),
                                    .footprint = frame.footprint()},
                  frame.screen_tiles());
}

void cover_with_decals(const FrameContext& frame, Covering& covering) {
    // Each that comes or goes unsettles the light, so bullet holes and their like are left out.
    constexpr double least_area = 0.25;
    constexpr float steps = 256;
    std::vector<DecalRecord> records;
    for (const Decals::Box& box : frame.scene.decals->boxes()) {
        if (4 * glm::length(box.half_axes[0]) * glm::length(box.half_axes[1]) >= least_area) {
            const DecalRecord& record = records.emplace_back(placed(box, glm::dmat3(1), frame.viewpoint.eye()));
            covering.note(box.center, box.half_axes, record.material, static_cast<double>(box.material->version),
                          record.cosines, record.color, std::round(record.presence * steps),
                          std::round(record.glow * steps));
        }
    }
    if (!records.empty()) {
        covering.layers.emplace_back([&frame, records = std::move(records)](FaceCovers& covers) {
            covers.lay(shaders::cover_with_decals,
                       CoverWithDecalsParams{.scene = frame.scene.record,
                                             .records = frame.graph.constants<DecalRecord>(records),
                                             .count = gpu::count_of(records)});
        });
    }
}

} // namespace gloam::render
