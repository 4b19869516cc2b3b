#pragma once

#include "gpu/buffer.h"
#include "render/common/records.h"

#include <gloam/mesh.h>

#include <memory>

namespace gloam::render {

/// A mesh on the GPU: one buffer that starts with its record.
class MeshAsset {
public:
    MeshAsset(gpu::Device& device, Mesh mesh);

    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    [[nodiscard]] READS(MeshRecord) record() const { return buffer_->address<const MeshRecord>(); }
    [[nodiscard]] std::size_t meshlet_count() const;
    [[nodiscard]] bool is_closed() const;

private:
    Mesh mesh_;
    std::unique_ptr<gpu::Buffer> buffer_;
};

} // namespace gloam::render
