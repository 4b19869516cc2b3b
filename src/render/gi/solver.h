#pragma once

#include "render/common/covering.h"
#include "render/common/lighting.h"
#include "render/voxels/voxeliser.h"

#include <cstddef>
#include <vector>

namespace gloam::render {

class FaceLight;

/// Keeps the world's indirect light up to date. It works only until the light has settled after a change.
class GiSolver {
public:
    /// Adds the voxels to `lighting`, and any probes.
    void update(const FrameContext& frame, Lighting& lighting, RasterMemory& memory, const Covering& covering);
    /// For another scene, or after a frame that lost triangles.
    void forget() { voxeliser_.forget(); }

    /// How many frames the picture's light can be averaged over without lagging.
    [[nodiscard]] uint steady_frames() const;
    [[nodiscard]] std::size_t bricks_voxelised() const { return voxeliser_.bricks_voxelised(); }

private:
    [[nodiscard]] uint relinks() const;
    void notice_changes(const FrameContext& frame, const Voxels& voxels, const Covering& covering);
    bool notice_modules(const FrameContext& frame);
    void trace(const FrameContext& frame, Lighting& lighting, const FaceLight& faces, bool restarts);
    void propagate(const FrameContext& frame, Lighting& lighting, const FaceLight& faces, bool restarts);

    Voxeliser voxeliser_;
    GiMode mode_ = GiMode::off;
    // What the last frame saw.
    std::vector<std::byte> sky_;
    std::vector<Sun> suns_;
    std::vector<FrameExtension> modules_;
    std::vector<double> covering_;
    std::uint64_t sky_state_ = 0;
    std::uint64_t light_changes_ = 0;
    std::uint64_t baked_probes_ = 0; ///< Their address.
    // Frames since these changed: the voxels; the sky; anything; and anything but the windows.
    uint links_age_ = 0;
    uint sky_age_ = 0;
    uint light_age_ = 0;
    uint scene_age_ = 0;
    uint phase_ = 0;
    bool rests_ = false;
};

} // namespace gloam::render
