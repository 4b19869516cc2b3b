#include "render/deform/deform.h"

#include "generated/render_shaders.h"
#include "render/common/frame_context.h"
#include "render/deform/params.h"

#include <algorithm>
#include <utility>

namespace gloam::render {

void deform_meshes(graph::Graph& graph, std::vector<std::shared_ptr<PosedMesh>> meshes) {
    if (meshes.empty()) {
        return;
    }
    std::vector<PoseJob> jobs(meshes.size());
    std::ranges::transform(meshes, jobs.begin(), [&graph](const auto& mesh) { return mesh->job(graph); });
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
