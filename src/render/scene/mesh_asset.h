#pragma once

#include "gpu/buffer.h"
#include "render/common/pose.h"

#include <gloam/mesh.h>

#include <memory>
#include <optional>
#include <vector>

namespace gloam::render {

/// A mesh whose record a feature keeps on the GPU. See scene/generated.h.
struct GeneratedMesh {
    READS(MeshRecord) record;
    READS(vec3) positions {};
    std::size_t meshlets = 0; ///< At most.
    std::size_t triangles = 0;
};

/// A mesh on the GPU: one buffer that starts with its record.
class MeshAsset {
public:
    MeshAsset(gpu::Device& device, Mesh source, std::optional<float> edge_length);
    /// It has no source, and no contents but its positions.
    explicit MeshAsset(const GeneratedMesh& mesh) : generated_(mesh), contents_{.positions = mesh.positions} {}

    [[nodiscard]] const Mesh& source() const { return source_; }
    [[nodiscard]] std::size_t triangle_count() const {
        return generated_ ? generated_->triangles : mesh_.triangle_count();
    }
    [[nodiscard]] READS(MeshRecord) record() const {
        return generated_ ? generated_->record : buffer_->address<const MeshRecord>();
    }
    [[nodiscard]] std::size_t meshlet_count() const;
    [[nodiscard]] bool is_closed() const;

    /// What `record` points to.
    [[nodiscard]] const MeshRecord& contents() const { return contents_; }
    [[nodiscard]] std::size_t vertex_count() const;
    /// Set by set.
    [[nodiscard]] READS(Influence) influences() const { return influences_; }
    [[nodiscard]] std::size_t influence_sets() const;
    /// With weights of 0.
    [[nodiscard]] const std::vector<Morph>& morphs() const { return morphs_; }

private:
    Mesh source_;
    Mesh mesh_; ///< After any subdivision.
    std::optional<GeneratedMesh> generated_;
    std::unique_ptr<gpu::Buffer> buffer_;
    MeshRecord contents_{};
    READS(Influence) influences_;
    std::vector<Morph> morphs_;
};

} // namespace gloam::render
