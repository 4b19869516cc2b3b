#pragma once

#include "io/gltf/accessor.h"

#include <memory>

namespace draco {
class Mesh;
} // namespace draco

namespace gloam::io::gltf {

/// A decoded KHR_draco_mesh_compression stream. It throws `Error` with the cause alone.
class DracoMesh {
public:
    /// The counts are those of the primitive's accessors, which the model's limits were checked with.
    DracoMesh(ByteView bytes, std::size_t triangle_count, std::size_t vertex_count);
    ~DracoMesh();
    DracoMesh(const DracoMesh&) = delete;
    DracoMesh& operator=(const DracoMesh&) = delete;

    /// Three for each triangle, all below `vertex_count`.
    [[nodiscard]] std::vector<std::uint32_t> indices(std::size_t vertex_count) const;
    /// Makes `accessor` read the attribute that has this id.
    void fill(Accessor& accessor, std::uint64_t id) const;

private:
    std::unique_ptr<draco::Mesh> mesh_;
};

} // namespace gloam::io::gltf
