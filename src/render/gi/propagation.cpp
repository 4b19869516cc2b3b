#include "render/gi/propagation.h"

#include "generated/render_shaders.h"

#include <utility>

namespace gloam::render {

Propagation::Propagation(const FrameContext& frame, const Lighting& lighting, bool restarts)
    : frame_(&frame), lighting_(&lighting), is_new_(restarts) {
    const VoxelScene& voxels = lighting.voxels->record;
    // In voxels: near its brick's middle, but off the cells' edges, which rays would otherwise run along.
    const vec3 place(2.11F, 2.14F, 2.17F);
    record_.grid_count = voxels.cascade_count;
    for (uint index = 0; index < voxels.cascade_count; ++index) {
        const VoxelCascade& cascade = voxels.cascades[index];
        record_.grids[index] = {.origin = cascade.origin + (place * cascade.voxel),
                                .spacing = 4 * cascade.voxel,
                                .first = cascade.first / 4,
                                .size = ivec3(cascade_width, cascade_height, cascade_width) / 4,
                                .start = index * bricks_per_cascade};
    }
    const std::size_t count = std::size_t{voxels.cascade_count} * bricks_per_cascade;
    const auto links = frame.graph.kept_buffer<ProbeLinks>("probe links", count);
    const auto probes = frame.graph.kept_buffer<Probe>("probes", count);
    const auto flows = frame.graph.kept_buffer<uint>("probe flows", count * links_per_probe);
    links_ = links.handle;
    probes_ = probes.handle;
    flows_ = flows.handle;
    next_flows_ = frame.graph.buffer<uint>("next probe flows", flows_.count);
    is_new_ |= links.is_new || probes.is_new || flows.is_new;
    if (is_new_) {
        graph::Pass& pass = frame.graph.add_pass("GI link");
        pass.fill(links_);
        pass.fill(probes_);
        pass.fill(flows_);
    }
}

void Propagation::link(uint phase, uint relinks) {
    add_pass("GI link", shaders::propagate_link, phase, relinks, false);
}

void Propagation::step(int count) {
    for (int done = 0; done < count; ++done) {
        add_pass("GI propagate", shaders::propagate, 0, relink_none, done + 1 == count);
    }
}

void Propagation::add_pass(const char* name, const gpu::Shader& shader, uint phase, uint relinks, bool writes_probes) {
    const Voxels& voxels = *lighting_->voxels;
    graph::Pass& pass = frame_->graph.add_pass(name);
    PropagateParams params{.voxels = voxels.read(pass),
                           .volume = record_,
                           .sky = lighting_->indirect_sky(*frame_, pass),
                           .links = pass.write(links_),
                           .flows = pass.read(flows_),
                           .next_flows = pass.write(next_flows_),
                           .probes = writes_probes ? pass.write(probes_) : WRITES(Probe){},
                           .probe_count = static_cast<uint>(probes_.count),
                           .phase = phase,
                           .relinks = relinks};
    for (std::size_t cascade = 0; cascade < params.first_bricks.size(); ++cascade) {
        params.first_bricks[cascade] = voxels.first_voxels[cascade] / std::int64_t{4};
    }
    pass.dispatch(shader, params, graph::groups(probes_.count, probes_per_group));
    std::swap(flows_, next_flows_);
}

} // namespace gloam::render
