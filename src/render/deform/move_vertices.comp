#version 460
// Morphs each vertex, and then skins it.

#include "render/deform/params.h"
PARAMS(DeformParams);

#include "render/common/queue.glsl"

layout(local_size_x = deformed_per_group) in;

vec3 delta(READS(vec3) deltas, uint vertex) {
    if (IS_SET(deltas)) {
        return deltas.at[vertex];
    }
    return vec3(0);
}

mat4 blend_joints(PoseJob job, uint vertex) {
    mat4 sum = mat4(0);
    for (uint set = 0; set < job.influence_sets; ++set) {
        Influence influence = job.influences.at[set * job.vertex_count + vertex];
        uvec4 joints = (influence.joints.xxyy >> uvec4(0, 16, 0, 16)) & 0xFFFF;
        [[unroll]] for (int place = 0; place < 4; ++place) {
            sum += job.joints.at[joints[place]] * influence.weights[place];
        }
    }
    return job.influence_sets > 0 ? sum : mat4(1);
}

void main() {
    uint thread = group_index() * deformed_per_group + gl_LocalInvocationIndex;
    if (thread >= params.thread_count) {
        return;
    }
    uint index = search(params.firsts, 0, params.job_count, thread);
    PoseJob job = params.jobs.at[index];
    uint vertex = thread - params.firsts.at[index];

    VertexAttributes attributes = job.rest.at[0].attributes.at[vertex];
    vec3 position = job.rest.at[0].positions.at[vertex];
    vec3 normal = unpack_direction(attributes.normal);
    vec3 tangent = unpack_direction(attributes.tangent);
    for (uint target = 0; target < job.morph_count; ++target) {
        Morph morph = job.morphs.at[target];
        position += delta(morph.positions, vertex) * morph.weight;
        normal += delta(morph.normals, vertex) * morph.weight;
        tangent += delta(morph.tangents, vertex) * morph.weight;
    }

    mat4 skin = blend_joints(job, vertex);
    mat3 axes = mat3(skin);
    attributes.normal = pack_direction(normalize_or(cofactors(axes) * normal, vec3(0, 1, 0)));
    attributes.tangent = pack_direction(normalize_or(axes * tangent, vec3(1, 0, 0))) & ~1U | attributes.tangent & 1;
    WRITES(vec3)(uint64_t(job.posed.positions)).at[vertex] = (skin * vec4(position, 1)).xyz;
    WRITES(VertexAttributes)(uint64_t(job.posed.attributes)).at[vertex] = attributes;
}
