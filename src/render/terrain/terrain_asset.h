#pragma once

#include "render/scene/generated.h"
#include "render/terrain/grid_image.h"
#include "render/terrain/relief.h"

#include <gloam/terrain.h>

#include <deque>
#include <memory>
#include <optional>
#include <vector>

namespace gloam::render {

RuleRecord rule_record(const GroundRule& rule);

/// One entity's terrain on the GPU, with an instance for each chunk. It is good for one height field.
class TerrainAsset {
public:
    TerrainAsset(gpu::Device& device, InstanceTable& instances, const HeightField& field);

    /// Takes up all changes, and logs what they make stale.
    void update(graph::Graph& graph, const Terrain& terrain, const glm::dmat4& matrix, const TerrainSettings& settings);

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const glm::dmat4& matrix() const { return matrix_; }
    [[nodiscard]] const Relief& relief() const { return relief_; }
    [[nodiscard]] READS(TerrainRecord) record() const { return buffer_.address<const TerrainRecord>(); }
    /// Logs that what lies on those samples has changed, or only its colours.
    void note(const GridRect& samples, bool is_of_outline) const;

private:
    [[nodiscard]] std::size_t chunk_offset(ivec2 chunk) const;
    void upload_chunk(ivec2 chunk) const;
    void place_chunks();
    void follow_heights();
    void follow_paint();
    void follow_layers(bool has_changed);
    void upload_record(const TerrainSettings& settings);

    gpu::Device* device_;
    InstanceTable* instances_;
    Terrain terrain_;
    glm::dmat4 matrix_{1};
    Relief relief_;
    GridImage heights_;
    std::optional<GridImage> paint_;
    gpu::Buffer buffer_; ///< The record, the triangles of a meshlet, and the chunks.
    Material material_;
    std::deque<GeneratedInstance> chunks_;
    std::vector<std::pair<std::shared_ptr<MaterialTable::Entry>, std::uint64_t>> layers_; ///< With the versions seen.
    std::uint64_t height_revision_ = 0;
    std::uint64_t paint_revision_ = 0;
    std::vector<std::byte> uploaded_record_;
};

} // namespace gloam::render
