#include "render/deform/deform.h"

#include "generated/render_shaders.h"
#include "render/common/frame_context.h"
#include "render/deform/params.h"

#include <algorithm>
#include <utility>

namespace gloam::render {
namespace {

std::vector<PoseJob> jobs_for(graph::Graph& graph, std::span<const std::shared_ptr<PosedMesh>> meshes, Jobs& workers) {
    constexpr std::size_t per_batch = 64;
    std::vector<PoseJob> jobs(meshes.size());
    std::vector<std::vector<mat4>> batches((meshes.size() + per_batch - 1) / per_batch);
    const auto end_of = [&](std::size_t batch) { return std::min((batch + 1) * per_batch, meshes.size()); };
    workers.parallel_for(batches.size(), [&](std::size_t batch) {
        std::vector<mat4>& joints = batches[batch];
        for (std::size_t index = batch * per_batch; index < end_of(batch); ++index) {
            // The meshes of one figure come together, and have the same joints.
            const std::span<const mat4> own = meshes[index]->joints();
            if (joints.size() < own.size() || !std::ranges::equal(own, std::span(joints).last(own.size()))) {
                joints.insert(joints.end(), own.begin(), own.end());
            }
            jobs[index] = meshes[index]->job();
            jobs[index].joints.value = (joints.size() - own.size()) * sizeof(mat4);
        }
        joints.emplace_back(1); // lavapipe loads one even for a mesh with none
    });
    const READS(Morph) no_morphs = graph.constants<Morph>(std::array<Morph, 1>{});
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        const READS(mat4) joints = graph.constants<mat4>(batches[batch]);
        for (std::size_t index = batch * per_batch; index < end_of(batch); ++index) {
            PoseJob& job = jobs[index];
            job.joints.value += joints.value;
            job.morphs = job.morph_count > 0 ? graph.constants(meshes[index]->morphs()) : no_morphs;
        }
    }
    return jobs;
}

} // namespace

void deform_meshes(graph::Graph& graph, std::vector<std::shared_ptr<PosedMesh>> meshes, Jobs& workers) {
    if (meshes.empty()) {
        return;
    }
    const std::vector<PoseJob> jobs = jobs_for(graph, meshes, workers);
    const READS(PoseJob) all = graph.constants<PoseJob>(jobs);

    const auto add_pass = [&](const gpu::Shader& shader, const auto& threads_of) {
        std::vector<uint> firsts;
        firsts.reserve(jobs.size());
        uint threads = 0;
        for (const PoseJob& job : jobs) {
            firsts.push_back(std::exchange(threads, threads + threads_of(job)));
        }
        if (threads == 0) {
            return;
        }
        graph::Pass& pass = graph.add_pass("deform");
        pass.dispatch(shader, DeformParams{all, graph.constants<uint>(firsts), gpu::count_of(jobs), threads},
                      in_rows(graph::groups(threads, deformed_per_group).x));
        pass.publish_outside_writes();
    };
    add_pass(shaders::move_vertices, [](const PoseJob& job) { return job.vertex_count; });
    add_pass(shaders::bound_meshlets, [](const PoseJob& job) { return job.posed.meshlet_count; });
    graph.after_submit([done = std::move(meshes)] { std::ranges::for_each(done, &PosedMesh::mark_fresh); });
}

} // namespace gloam::render
