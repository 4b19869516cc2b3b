#pragma once

#include "render/common/covering.h"
#include "render/common/lighting.h"
#include "render/gi/params.h"

namespace gloam::render {

/// The passes that light the voxels' faces. With probes in `lighting`, those are the faces' indirect light; otherwise
/// the faces light each other.
class FaceLight {
public:
    FaceLight(const FrameContext& frame, const Voxels& voxels, const Covering& covering);

    /// What earlier frames sampled is gone.
    [[nodiscard]] bool is_new() const { return samples_.is_new; }
    /// Takes one sample of each face again: its direct light, and the links that `relinks` names.
    void sample(const Lighting& lighting, uint phase, uint relinks) const;
    void bounce(const std::optional<Probes>& probes) const;

private:
    void run_module(const FrameExtension& module, const Lighting& lighting, uint phase) const;

    const FrameContext* frame_;
    const Voxels* voxels_;
    const Covering* covering_;
    mutable std::optional<FaceCovers> covers_; ///< Laid for the first bounce, since many frames have none.
    graph::Kept<graph::Buffer<FaceSamples>> samples_;
    graph::Buffer<uint> bounced_;
    graph::Buffer<CellLight> cells_;
};

} // namespace gloam::render
