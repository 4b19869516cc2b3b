#pragma once

#include "render/common/lighting.h"
#include "render/gi/params.h"

namespace gloam::render {

/// Light propagation volumes: a probe in each brick of the voxel scene, fed by its faces.
class Propagation {
public:
    /// With `restarts` it begins in the dark.
    Propagation(const FrameContext& frame, const Lighting& lighting, bool restarts);

    [[nodiscard]] bool is_new() const { return is_new_; }
    [[nodiscard]] Probes probes() const { return {record_, probes_}; }
    /// Links the probes that are new, and of the rest one phase of the links that `relinks` names.
    void link(uint phase = 0, uint relinks = relink_none);
    void step(int count);

private:
    void add_pass(const char* name, const gpu::Shader& shader, uint phase, uint relinks, bool writes_probes);

    const FrameContext* frame_;
    const Lighting* lighting_;
    ProbeVolume record_{};
    graph::Buffer<ProbeLinks> links_;
    graph::Buffer<Probe> probes_;
    graph::Buffer<uint> flows_;
    graph::Buffer<uint> next_flows_;
    bool is_new_;
};

} // namespace gloam::render
