#pragma once

// Where the voxel cascades lie, and which of their bricks are stale.

#include "render/common/frame_context.h"
#include "render/common/voxels.h"

#include <glm/ext/vector_int3_sized.hpp>

#include <span>
#include <vector>

namespace gloam::render {

/// One cascade's part of the endless grid.
struct VoxelWindow {
    double voxel = 0;
    glm::dvec3 origin{};  ///< Of the endless grid.
    glm::i64vec3 first{}; ///< A voxel, at a brick's corner.

    [[nodiscard]] glm::dvec3 corner_of(const glm::i64vec3& place) const { return origin + (glm::dvec3(place) * voxel); }
    /// `first`, as it is stored.
    [[nodiscard]] ivec3 wrapped_first() const;
    [[nodiscard]] VoxelCascade record(const glm::dvec3& eye) const;
};

/// Around `center`, but with no room wasted beyond the scene. Where they can, they stay as in `last`, which may be
/// empty.
std::vector<VoxelWindow> place_windows(const FrameContext& frame, const glm::dvec3& center,
                                       std::span<const VoxelWindow> last);

class StaleBricks {
public:
    explicit StaleBricks(std::span<const VoxelWindow> windows);

    void add_scrolled(std::size_t cascade, const VoxelWindow& before);
    /// With a voxel to spare, as faces depend on their neighbours.
    void add_changed(std::size_t cascade, const Bounds& box);

    /// See `brick_is_new`.
    [[nodiscard]] const std::vector<uint>& list() const { return list_; }
    /// By `brick_index`.
    [[nodiscard]] const std::vector<uint>& bits() const { return bits_; }
    [[nodiscard]] const Bounds& box_of(std::size_t cascade) const { return boxes_[cascade]; }

private:
    /// From the window's first brick.
    void add(std::size_t cascade, ivec3 first, ivec3 end, uint flags);

    std::span<const VoxelWindow> windows_;
    std::vector<uint> list_;
    std::vector<uint> bits_;
    std::vector<Bounds> boxes_;
};

} // namespace gloam::render
