#version 460
// Finds which way each mass faces, and the wind there.

#include "render/cloth/step.glsl"
#include "render/common/wind.glsl"

void main() {
    ClothJob job;
    uint index = find_job(job);
    if (index >= job.weave.mass_count) {
        return;
    }
    vec3 position = job.masses.at[index].position.xyz;
    vec3 area = vec3(0);
    uint end = job.weave.first_fans.at[index + 1];
    for (uint fan = job.weave.first_fans.at[index]; fan < end; ++fan) {
        uvec2 others = job.weave.fans.at[fan];
        area += cross(job.masses.at[others.x].position.xyz - position, job.masses.at[others.y].position.xyz - position);
    }
    vec3 wind = wind_at(job.wind, position, (params.progress - 1) * params.span_seconds);
    job.airs.at[index] = MassAir(vec4(normalize_or(area, vec3(0)), 0), vec4(wind, 0));
}
