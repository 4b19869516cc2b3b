#include "render/deform/deform.h"

#include "generated/render_shaders.h"
#include "render/common/frame_context.h"
#include "render/deform/params.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace gloam::render {
namespace {

constexpr std::size_t per_batch = 64;

/// What the threads that lay out one mesh's job need to agree on.
struct Share {
    uint vertices = 0;
    uint meshlets = 0;
    uint new_joints = 0; ///< 0 if it has none, or those of the mesh before.
    uint joints_end = 0;
    bool has_morphs = false;
    READS(Morph) morphs {};
};

template <class Visit>
void for_each_index(std::size_t count, Jobs& workers, const Visit& visit) {
    workers.parallel_runs(count, per_batch, [&](const Jobs::Run& run) {
        for (std::size_t index = run.first; index < run.end; ++index) {
            visit(index);
        }
    });
}

/// A crowd's meshes lie in other cores' caches, so this thread touches only their shares.
READS(PoseJob)
write_jobs(graph::Graph& graph, std::span<const std::shared_ptr<PosedMesh>> meshes, std::span<Share> shares,
           Jobs& workers) {
    for_each_index(meshes.size(), workers, [&](std::size_t index) {
        const PoseJob job = meshes[index]->job();
        // The meshes of one figure come together, and have the same joints.
        const bool repeats =
            index % per_batch > 0 && std::ranges::equal(meshes[index]->joints(), meshes[index - 1]->joints());
        shares[index] = {.vertices = job.vertex_count,
                         .meshlets = job.posed.meshlet_count,
                         .new_joints = repeats ? 0 : job.joint_count,
                         .has_morphs = job.morph_count > 0};
    });
    const READS(Morph) no_morphs = graph.constants<Morph>(std::array<Morph, 1>{});
    uint joint_count = 0;
    for (std::size_t index = 0; index < shares.size(); ++index) {
        shares[index].joints_end = joint_count += shares[index].new_joints;
        shares[index].morphs = shares[index].has_morphs ? graph.constants(meshes[index]->morphs()) : no_morphs;
    }

    // lavapipe loads a joint even for a mesh with none.
    READS(mat4) joints_place;
    std::span<mat4> joints;
    std::tie(joints_place, joints) = graph.constants_to_fill<mat4>(joint_count + std::size_t{1});
    joints.back() = mat4(1);
    READS(PoseJob) jobs_place;
    std::span<PoseJob> jobs;
    std::tie(jobs_place, jobs) = graph.constants_to_fill<PoseJob>(meshes.size());
    for_each_index(meshes.size(), workers, [&](std::size_t index) {
        const Share& share = shares[index];
        PoseJob job = meshes[index]->job();
        const std::size_t first = share.joints_end - job.joint_count;
        std::ranges::copy(meshes[index]->joints().first(share.new_joints), joints.subspan(first).begin());
        job.joints = joints_place + first;
        job.morphs = share.morphs;
        jobs[index] = job;
    });
    return jobs_place;
}

} // namespace

void deform_meshes(graph::Graph& graph, std::vector<std::shared_ptr<PosedMesh>> meshes, Jobs& workers) {
    if (meshes.empty()) {
        return;
    }
    std::vector<Share> shares(meshes.size());
    const READS(PoseJob) jobs = write_jobs(graph, meshes, shares, workers);

    const auto add_pass = [&](const gpu::Shader& shader, uint Share::* own_threads) {
        std::vector<uint> firsts;
        firsts.reserve(shares.size());
        uint threads = 0;
        for (const Share& share : shares) {
            firsts.push_back(std::exchange(threads, threads + share.*own_threads));
        }
        if (threads == 0) {
            return;
        }
        graph::Pass& pass = graph.add_pass("deform");
        pass.dispatch(shader, DeformParams{jobs, graph.constants<uint>(firsts), gpu::count_of(shares), threads},
                      in_rows(graph::groups(threads, deformed_per_group).x));
        pass.publish_outside_writes();
    };
    add_pass(shaders::move_vertices, &Share::vertices);
    add_pass(shaders::bound_meshlets, &Share::meshlets);
    graph.after_submit([done = std::move(meshes)] { std::ranges::for_each(done, &PosedMesh::mark_fresh); });
}

} // namespace gloam::render
