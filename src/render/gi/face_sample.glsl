// Where a face is sampled. Needs `params.faces`, `params.queue`, `params.capacity` and `params.phase`.
#ifndef GLOAM_GI_FACE_SAMPLE_GLSL
#define GLOAM_GI_FACE_SAMPLE_GLSL

#include "render/common/queue.glsl"
#include "render/common/voxels.glsl"

bool is_live(uint index) {
    return index < min(params.queue.at[0].count, params.capacity) && (params.faces.at[index].key & face_is_live) != 0;
}

struct Sample {
    vec3 position; ///< Where its rays start.
    vec3 surface;  ///< Where, below that, the triangles most likely are.
    vec3 normal;
    float voxel;
    uint cascade; ///< The finest that holds it.
};

/// From the empty voxel down onto the surface, so that no wall can lie between the face and its sample.
Sample place_sample(Face face) {
    uint cascade = cascade_of_face(face.key);
    uint direction = direction_of_face(face.key);
    ivec3 voxel = voxel_at(voxel_of_face(face.key));
    vec3 normal = unpack_direction(face.normal);
    vec2 across = (vec2(params.phase, params.phase * 3 % phase_count) + 0.5) / phase_count;
    uint axis = direction >> 1;
    vec3 within = axis == 0 ? vec3(0.5, across) : (axis == 1 ? vec3(across.y, 0.5, across.x) : vec3(across, 0.5));
    vec3 start = from_grid(cascade, vec3(voxel + direction_step(direction)) + mix(vec3(0.02), vec3(0.98), within));
    float size = VOXELS.cascades[cascade].voxel;
    VoxelHit hit = trace_voxels(cascade, start, -normal, 2.5 * size);
    // Clear of the steps that cells make of a slope.
    float slope = dot(abs(normal), vec3(1));
    float clearance = (min(slope, 8 * (slope - largest(abs(normal)))) + 0.05) * size / 4;
    vec3 position = start - normal * (hit.is_blocked ? max(hit.distance - clearance, 0) : 0);
    vec3 surface = start - normal * (hit.is_blocked ? hit.distance + size / 8 : size);
    return Sample(position, surface, normal, size, min(cascade_at(position), cascade));
}

#endif
