#version 460
// Turns a cloth with its entity, where that has jumped.

#include "render/cloth/step.glsl"

void main() {
    ClothJob job;
    uint index = find_job(job);
    if (index < job.weave.mass_count && job.carry != mat3(1)) {
        Mass mass = job.masses.at[index];
        job.masses.at[index] = Mass(vec4(job.carry * mass.position.xyz, 0),
                                    vec4(job.carry * (mass.velocity.xyz - job.velocity_before) + job.velocity, 0));
    }
}
