#version 460
// Measures each meshlet where its vertices have moved to.

#include "render/deform/params.h"
PARAMS(DeformParams);

#include "render/common/queue.glsl"
#include "render/common/records.glsl"

layout(local_size_x = deformed_per_group) in;

/// Gershgorin's bound on the most by which any joint enlarges the mesh.
float joint_stretch(PoseJob job) {
    float most = job.joint_count > 0 ? 0 : 1;
    for (uint joint = 0; joint < job.joint_count; ++joint) {
        mat3 axes = mat3(job.joints.at[safe_index(joint, job.joint_count)]);
        mat3 products = transpose(axes) * axes;
        most = max(most, largest(abs(products[0]) + abs(products[1]) + abs(products[2])));
    }
    return sqrt(most);
}

void main() {
    uint thread = group_index() * deformed_per_group + gl_LocalInvocationIndex;
    if (thread >= params.thread_count) {
        return;
    }
    uint index = search(params.firsts, 0, params.job_count, thread);
    PoseJob job = params.jobs.at[index];
    uint number = thread - params.firsts.at[index];
    if (number == 0) {
        job.posed.joint_stretch = joint_stretch(job);
        job.posed_place.at[0] = job.posed;
    }

    Meshlet meshlet = job.rest.at[0].meshlets.at[number];
    vec3 low = vec3(1e30);
    vec3 high = -low;
    for (uint corner = 0; corner < meshlet.vertex_count; ++corner) {
        vec3 position = job.posed.positions.at[mesh_vertex(job.posed, meshlet, corner)];
        low = min(low, position);
        high = max(high, position);
    }
    meshlet.sphere = vec4((low + high) / 2, distance(low, high) / 2);
    meshlet.cone = vec4(0, 0, 0, 1); // it may face any way now
    WRITES(Meshlet)(uint64_t(job.posed.meshlets)).at[number] = meshlet;
}
