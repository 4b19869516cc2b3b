#version 460
// The first half of a step: works out each spring's pull. No mass moves meanwhile.

#include "render/cloth/step.glsl"

/// Beside a spring's strength. scene/cloth/springs.cpp leaves room for this much.
const float damping = 0.2;

void main() {
    ClothJob job;
    uint index = find_job(job);
    if (index >= job.weave.spring_count) {
        return;
    }
    ClothSpring spring = job.weave.springs.at[index];
    bool is_bend = index >= job.weave.kind_ends.y;
    Mass from = job.masses.at[spring.masses.x];
    Mass to = job.masses.at[spring.masses.y];
    vec3 offset = to.position.xyz - from.position.xyz;
    vec3 parting = to.velocity.xyz - from.velocity.xyz;
    if (is_bend) {
        Mass other = job.masses.at[spring.masses.z];
        offset += (other.position.xyz - to.position.xyz) * spring.share;
        parting += (other.velocity.xyz - to.velocity.xyz) * spring.share;
    }

    vec3 along = offset * inversesqrt(max(dot(offset, offset), 1e-24));
    vec3 error = offset - along * (spring.rest_length * job.scale);
    float stiffness = is_bend ? job.stiffness.z : index < job.weave.kind_ends.x ? job.stiffness.x : job.stiffness.y;
    // Damping across an edge would slow the cloth's turning.
    vec3 damped = is_bend ? parting : along * dot(parting, along);
    job.pulls.at[index] = vec4(spring.strength * (error * (stiffness / params.step_seconds) + damped * damping), 0);
}
