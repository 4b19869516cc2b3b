#version 460
// Fills the stale voxels that hold the specks of a meshlet of foliage. PAINT instead adds its material to their faces.

#include "render/voxels/params.h"
PARAMS(FillVoxelsParams);
#define VOXELS params.voxels
#define TEXTURED

#include "render/common/queue.glsl"
#include "render/voxels/cells.glsl"
#include "render/voxels/specks.glsl"

layout(local_size_x = 1 << triangle_bits) in;

float next_random(inout uint state) {
    state = hash(state + 1);
    return (state >> 8) / exp2(24.0);
}

void fill(uint cascade, ivec3 voxel, Source source, Hit hit) {
#ifdef PAINT
    Coat coat = coat_at(source, hit);
    for (uint direction = 0; direction < 6; ++direction) {
        uint face = VOXELS.face_slots.at[side_index(cascade, voxel, direction)];
        if (face != 0) {
            add_paint(params.paints, face - 1, 16, coat.albedo, vec3(direction_step(direction)), coat.emission);
        }
    }
#else
    mark_cells(cascade, voxel, uvec2(~0U));
#endif
}

void main() {
    if (group_index() >= min(params.queue.at[0].count, params.capacity)) {
        return;
    }
    Candidate candidate = params.candidates.at[params.stamps.at[group_index()]];
    InstanceRecord instance = params.scene.instances.at[candidate.instance];
    if (!is_in(params.instances, candidate.instance) ||
        gl_LocalInvocationIndex >= instance.mesh.at[0].meshlets.at[meshlet_of(candidate)].triangle_count) {
        return;
    }
    uint cascade = view_of(candidate);
    Triangle triangle = triangle_in(instance, meshlet_of(candidate), gl_LocalInvocationIndex);
    // Nothing that depends on the camera, or on the instance's place in its table.
    uvec3 place = floatBitsToUint(instance.position.high);
    uint state =
        hash(hash(hash(place.x) + place.z) + (meshlet_of(candidate) << triangle_bits | gl_LocalInvocationIndex));
    int count = int(specks_in(cascade, triangle) + next_random(state));
    if (count == 0) {
        return;
    }
    Source source = source_of(triangle);
    Cutout cutout = cutout_of(instance);
    mat3 places = mat3(corner_position(triangle, 0), corner_position(triangle, 1), corner_position(triangle, 2));
    for (; count > 0; --count) {
        vec2 later = vec2(next_random(state), next_random(state));
        later = later.x + later.y > 1 ? 1 - later : later;
        vec3 weights = vec3(1 - later.x - later.y, later);
        ivec3 voxel = ivec3(floor(clamp(to_grid(cascade, places * weights), -1e6, 1e6)));
        Hit hit = hit_at(source, weights, VOXELS.cascades[cascade].voxel / 8);
        if (is_in_window(cascade, voxel) && is_stale(params.stale_bits, cascade, voxel >> 2) &&
            is_opaque_at(source, cutout, hit)) {
            fill(cascade, voxel, source, hit);
        }
    }
}
