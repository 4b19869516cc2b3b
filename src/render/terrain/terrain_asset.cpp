#include "render/terrain/terrain_asset.h"

#include "core/access.h"
#include "generated/render_shaders.h"
#include "scene/terrain/paint_map_state.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>

namespace gloam::render {
namespace {

using detail::Access;

static_assert(most_layers == max_terrain_layers);

constexpr uint meshlet_triangles = 2 * meshlet_cells * meshlet_cells;
constexpr std::size_t triangles_offset = gpu::round_up(sizeof(TerrainRecord), 16);
constexpr std::size_t chunks_offset = triangles_offset + (meshlet_triangles * sizeof(uint));
constexpr float no_limit = 1e9F;

const MaterialShader& terrain_shader() {
    using namespace shaders;
    static const MaterialShader shader = built_in_shader({{&triangles, &triangles_terrain},
                                                          {&triangles_ids, &triangles_ids_terrain},
                                                          {&triangles_depth, &triangles_depth_terrain},
                                                          {&setup, &setup_terrain},
                                                          {&draw_vert_ids, &draw_vert_ids_terrain},
                                                          {&draw_vert_depth, &draw_vert_depth_terrain},
                                                          {&resolve_textured, &resolve_terrain},
                                                          {&motion, &motion_terrain},
                                                          {&find_touches, &find_touches_terrain},
                                                          {&fill_voxels, &fill_voxels_terrain},
                                                          {&fill_voxels_paint, &fill_voxels_paint_terrain}});
    return shader;
}

std::vector<uint> grid_triangles() {
    constexpr uint row = meshlet_cells + 1;
    std::vector<uint> triangles;
    for_each_place({.size = ivec2(meshlet_cells)}, [&](ivec2 cell) {
        const uint first = (cell.y * row) + cell.x;
        triangles.push_back(pack_triangle(first, first + row + 1, first + 1));
        triangles.push_back(pack_triangle(first, first + row, first + row + 1));
    });
    return triangles;
}

} // namespace

RuleRecord rule_record(const GroundRule& rule) {
    return {.least = {rule.min_slope > 0 ? rule.min_slope : -no_limit, rule.min_height.value_or(-no_limit)},
            .most = {rule.max_slope < 90 ? rule.max_slope : no_limit, rule.max_height.value_or(no_limit)},
            .fade = glm::max(vec2(rule.slope_fade, rule.height_fade), 1e-4F)};
}

TerrainAsset::TerrainAsset(gpu::Device& device, InstanceTable& instances, const HeightField& field)
    : device_(&device), instances_(&instances), terrain_{.height_field = field, .casts_shadows = false},
      relief_(*Access::state(field)), heights_(device, Access::state(field)->grid(), gpu::Format::r32f),
      buffer_(device, "terrain", chunk_offset({0, relief_.chunks().size.y})),
      material_({.base_color = vec3(0.3F), .roughness = 0.9F, .shader = terrain_shader()}),
      height_revision_(Access::state(field)->revision) {
    const std::vector<uint> triangles = grid_triangles();
    device.transfer().upload(buffer_, triangles_offset, std::as_bytes(std::span(triangles)));
    for_each_place(relief_.chunks(), [&](ivec2 chunk) {
        upload_chunk(chunk);
        const ivec2 cells = glm::min(relief_.cells() - (chunk * chunk_cells), chunk_cells);
        chunks_.emplace_back(instances, GeneratedMesh{.record = buffer_.address<const MeshRecord>(chunk_offset(chunk)),
                                                      .positions = {record().value},
                                                      .meshlets = chunk_meshlets,
                                                      .triangles = std::size_t{2} * cells.x * cells.y});
    });
}

void TerrainAsset::update(graph::Graph& graph, const Terrain& terrain, const glm::dmat4& matrix,
                          const TerrainSettings& settings) {
    const GridRect all{.size = relief_.cells() + 1};
    const bool has_changed = terrain != terrain_;
    const bool is_placed_anew =
        uploaded_record_.empty() || matrix != matrix_ || terrain.casts_shadows != terrain_.casts_shadows;
    if (is_placed_anew) {
        note(all, true);
    }
    if (terrain.paint != terrain_.paint) {
        paint_.reset();
    }
    terrain_ = terrain;
    matrix_ = matrix;
    if (is_placed_anew) {
        place_chunks();
        note(all, true);
    }
    follow_heights();
    follow_paint();
    follow_layers(has_changed);
    upload_record(settings);

    const detail::HeightFieldState& field = *Access::state(terrain.height_field);
    heights_.follow(graph, field.data.heights, field.edits);
    if (paint_) {
        paint_->follow(graph, terrain.paint.data().values, Access::state(terrain.paint)->edits);
    }
}

void TerrainAsset::note(const GridRect& samples, bool is_of_outline) const {
    if (terrain_.casts_shadows) {
        // The triangles around a sample move with it.
        instances_->casters().note(
            {relief_.box_of({samples.first - 1, samples.size + 2}).transformed(matrix_), is_of_outline});
    }
}

std::size_t TerrainAsset::chunk_offset(ivec2 chunk) const {
    return chunks_offset + (detail::Grid{relief_.chunks().size}.index(chunk) * sizeof(TerrainChunk));
}

void TerrainAsset::upload_chunk(ivec2 chunk) const {
    const std::size_t offset = chunk_offset(chunk);
    TerrainChunk described = relief_.describe(chunk);
    described.mesh.levels = buffer_.address<const Level>(offset + offsetof(TerrainChunk, levels));
    described.mesh.meshlets = buffer_.address<const Meshlet>(offset + offsetof(TerrainChunk, meshlets));
    described.mesh.meshlet_triangles = buffer_.address<const uint>(triangles_offset);
    described.mesh.positions = {record().value};
    device_->transfer().upload(buffer_, offset, std::as_bytes(std::span(&described, 1)));
}

void TerrainAsset::place_chunks() {
    auto instance = chunks_.begin();
    for_each_place(relief_.chunks(), [&](ivec2 chunk) {
        (instance++)
            ->place({.material = material_, .casts_shadows = terrain_.casts_shadows, .values = vec4(chunk, 0, 0)},
                    matrix_);
    });
}

void TerrainAsset::follow_heights() {
    const detail::EditLog& edits = Access::state(terrain_.height_field)->edits;
    const std::vector<GridRect> rects = edits.since(std::exchange(height_revision_, edits.revision()));
    for (const GridRect& rect : rects) {
        note(rect, true);
    }
    std::set<std::pair<int, int>> chunks;
    for (const GridRect& rect : rects) {
        relief_.measure(rect);
        note(rect, true);
        for_each_place(relief_.squares_holding(rect, chunk_cells),
                       [&](ivec2 chunk) { chunks.emplace(chunk.x, chunk.y); });
    }
    for (const auto& [x, z] : chunks) {
        upload_chunk({x, z});
    }
}

void TerrainAsset::follow_paint() {
    if (!terrain_.paint) {
        return;
    }
    const detail::PaintMapState& map = *Access::state(terrain_.paint);
    if (!paint_) {
        paint_.emplace(*device_, map.grid(), gpu::Format::rgba8);
        paint_revision_ = map.edits.revision();
    }
    const vec2 to_samples = map.grid().spacing / terrain_.height_field.data().spacing;
    const vec2 last(relief_.cells());
    for (const GridRect& rect : map.edits.since(std::exchange(paint_revision_, map.edits.revision()))) {
        const ivec2 end = rect.first + rect.size;
        const ivec2 low = glm::clamp(vec2(rect.first - 1) * to_samples, vec2(0), last);
        // The map's last samples stand for all that lies beyond it.
        const ivec2 high = glm::mix(glm::min(vec2(end) * to_samples, last), last, glm::equal(end, map.data.size));
        note({low, high - low + 1}, false);
    }
}

void TerrainAsset::follow_layers(bool has_changed) {
    // The old entries live until the new are made, so that what both use stays on the GPU.
    const auto before = std::exchange(layers_, {});
    for (const TerrainLayer& layer : terrain_.layers) {
        const auto entry = instances_->materials().get(layer.material);
        layers_.emplace_back(entry, entry->version);
    }
    if (has_changed || layers_ != before) {
        note({.size = relief_.cells() + 1}, false);
    }
}

void TerrainAsset::upload_record(const TerrainSettings& settings) {
    TerrainRecord record{.chunks = buffer_.address<const TerrainChunk>(chunks_offset),
                         .heights = heights_.record(),
                         .paint = paint_ ? paint_->record() : GridRecord{},
                         .cells = relief_.cells(),
                         .chunk_counts = relief_.chunks().size,
                         .spacing = terrain_.height_field.data().spacing,
                         .blend = terrain_.blend,
                         .variation = terrain_.variation,
                         .has_parallax = settings.parallax ? 1U : 0U,
                         .layer_count = gpu::count_of(layers_)};
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        const TerrainLayer& layer = terrain_.layers[index];
        record.layers[index] = {rule_record(layer.is_painted_only ? GroundRule{.min_height = no_limit} : layer.rule),
                                layers_[index].first->index, 1 / layer.size, layer.shuffles ? 1U : 0U};
    }
    if (const auto bytes = std::as_bytes(std::span(&record, 1)); !std::ranges::equal(bytes, uploaded_record_)) {
        device_->transfer().upload(buffer_, 0, bytes);
        uploaded_record_.assign(bytes.begin(), bytes.end());
    }
}

} // namespace gloam::render
