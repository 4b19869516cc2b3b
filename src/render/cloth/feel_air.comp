#version 460
// Finds which way each mass faces, and the wind there.

#include "render/cloth/collide.glsl"
#include "render/common/wind.glsl"

/// An obstacle takes the air beside and behind it along. Without that, the wind of a run would blow through a body and
/// fill the back of its skirt like a parachute.
vec3 shelter(ClothObstacle obstacle, vec3 origin_velocity, vec3 position, vec3 wind) {
    const float wake_length = 8; // in radii, to where the wake has half its strength
    if (obstacle.radius < 0) {
        return wind;
    }
    vec3 flow = wind - origin_velocity - (obstacle.to - obstacle.from) / params.span_seconds;
    vec3 way = normalize_or(flow, vec3(0));
    vec3 offset = position - mix(obstacle.from, obstacle.to, params.progress);
    float behind = max(dot(offset, way), 0);
    vec3 upstream = turned(vec4(-obstacle.turn_to.xyz, obstacle.turn_to.w), offset - way * behind);
    float gap = max(nearest_surface(obstacle, upstream).w, 0);
    float radius = max(obstacle.radius - largest(-obstacle.half_size), 1e-6);
    return wind - flow * (square(radius / (radius + gap)) / (1 + behind / (wake_length * radius)));
}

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
    for (uint obstacle = 0; obstacle < job.obstacle_count; ++obstacle) {
        wind = shelter(job.obstacles.at[safe_index(obstacle, job.obstacle_count)], job.velocity, position, wind);
    }
    job.airs.at[index] = MassAir(vec4(normalize_or(area, vec3(0)), 0), vec4(wind, 0));
}
