#pragma once

#include "render/common/voxel_scene.h"
#include "render/raster/capacity.h"
#include "render/voxels/windows.h"

#include <optional>
#include <vector>

namespace gloam::render {

/// Keeps the voxel scene in step with the meshes that cast shadows. Only stale bricks are voxelised again.
class Voxeliser {
public:
    /// The scene must not be empty. Without `needs_faces`, only occupancy is kept.
    Voxels update(const FrameContext& frame, const glm::dvec3& center, bool needs_faces, RasterMemory& memory);
    /// For another scene, or after a frame that lost triangles.
    void forget();

    [[nodiscard]] std::size_t bricks_voxelised() const { return bricks_voxelised_; }

private:
    StaleBricks find_stale(const FrameContext& frame, std::span<const VoxelWindow> before,
                           const std::optional<std::vector<CasterChange>>& changes, bool is_new) const;

    std::vector<VoxelWindow> windows_;
    std::uint64_t log_mark_ = 0;
    std::size_t bricks_voxelised_ = 0;
};

} // namespace gloam::render
