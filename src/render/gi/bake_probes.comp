#version 460
// Traces many rays from each probe of a block.

#include "render/gi/params.h"
PARAMS(BakeParams);
#define VOXELS params.voxels

#include "render/common/harmonics.glsl"
#include "render/common/sampling.glsl"
#include "render/gi/links.glsl"

layout(local_size_x = probes_per_group) in;

void main() {
    const uint rays = 1024;
    int index = int(gl_GlobalInvocationID.x);
    ivec3 size = params.size;
    if (index >= size.x * size.y * size.z) {
        return;
    }
    ivec3 place = ivec3(index % size.x, index / size.x % size.y, index / (size.x * size.y));
    vec3 position = params.origin + vec3(place) * params.spacing;
    uint cascade = min(cascade_at(position), VOXELS.cascade_count - 1);
    Probe sum = dark_probe;
    float known = 0;
    for (uint ray = 0; ray < rays; ++ray) {
        vec2 point = lattice_point(ray, rays, shift_at(place));
        float height = 1 - 2 * point.x;
        vec3 direction = vec3(sqrt(1 - square(height)) * vec2(cos(2 * pi * point.y), sin(2 * pi * point.y)), height);
        VoxelHit hit = trace_voxels(cascade, position, direction, endless_range);
        uint face = face_of(hit);
        if (!hit.is_blocked || face != 0) {
            add_ray(sum, direction, hit.is_blocked ? glow_of(face) : sky_for_rays(params.sky, direction));
            ++known;
        }
    }
    Probe probe = dark_probe;
    add_probe(probe, sum, 1 / max(known, 1));
    // One that lies against a surface finds no faces on that side.
    params.probes.at[index] = known < 0.9 * rays ? buried_probe : probe;
}
