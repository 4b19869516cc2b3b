#version 460
// Marks the stale cells that a run of a mesh's surfels may touch, however the mesh is moved, turned and scaled. PAINT
// instead adds the instance's material to the faces that show them.

#include "render/voxels/params.h"
PARAMS(FillVoxelsParams);
#define VOXELS params.voxels
#define TEXTURED

#include "render/common/queue.glsl"
#include "render/voxels/cells.glsl"

layout(local_size_x = 1 << triangle_bits) in;

/// A surfel in the world, in cells: where four slabs meet.
struct Body {
    vec3 center;
    ivec3 first; ///< With `last`, the cells of its box.
    ivec3 last;
    mat4x3 normals;
    vec4 heights;
    vec4 reaches; ///< To the middle of the farthest cell that touches each slab.
    float area;
};

Body place_surfel(uint cascade, InstanceRecord instance, Surfel surfel) {
    // In units of the surfel's own size, so that no product leaves the range of floats.
    float unit = max(largest(surfel.half_size), 1e-37);
    mat3 axes = instance.axes * (4 * unit / VOXELS.cascades[cascade].voxel);
    vec3 half_size = surfel.half_size / unit;
    vec3 normal = unpackSnorm4x8(surfel.normal).xyz;

    Body body;
    body.center = 4 * to_grid(cascade, place_vertex(instance, params.scene.eye, surfel.center));
    float slack = slack_at(abs(body.center));
    vec3 extent = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * half_size + slack;
    body.first = ivec3(floor(clamp(body.center - extent, -1e6, 1e6)));
    body.last = ivec3(floor(clamp(body.center + extent, -1e6, 1e6)));
    mat3 sides = cofactors(axes);
    float volume = dot(axes[0], sides[0]);
    body.normals = mat4x3(sides[0], sides[1], sides[2], sides * normal);
    body.heights = vec4(0, 0, 0, volume * surfel.height / unit);
    body.reaches = abs(volume) * vec4(half_size, surfel.half_thickness / unit);
    [[unroll]] for (int slab = 0; slab < 4; ++slab) {
        body.reaches[slab] += dot(abs(body.normals[slab]), vec3(0.5 + slack));
    }
    body.area = length(body.normals[3]) * square(surfel.width / unit);
    return body;
}

uvec2 touched_cells(Body body, ivec3 voxel) {
    ivec3 first = max(body.first, voxel * 4);
    ivec3 last = min(body.last, voxel * 4 + 3);
    uvec2 cells = uvec2(0);
    for (ivec3 cell = first; cell.z <= last.z; cell = next_in_box(cell, first, last)) {
        vec4 heights = (vec3(cell) + 0.5 - body.center) * body.normals;
        cells |= all(lessThanEqual(abs(heights - body.heights), body.reaches)) ? bit_for(cell) : uvec2(0);
    }
    return cells;
}

void main() {
    if (group_index() >= min(params.queue.at[0].count, params.capacity)) {
        return;
    }
    Candidate candidate = params.candidates.at[params.stamps.at[group_index()]];
    InstanceRecord instance = params.scene.instances.at[candidate.instance];
    Meshlet run = instance.mesh.at[0].meshlets.at[meshlet_of(candidate)];
    if (!is_in(params.instances, candidate.instance) || gl_LocalInvocationIndex >= run.triangle_count) {
        return;
    }
    Surfel surfel = instance.mesh.at[0].surfels.at[run.first_triangle + gl_LocalInvocationIndex];
    uint cascade = view_of(candidate);
    Body body = place_surfel(cascade, instance, surfel);
    ivec3 first = max(body.first >> 2, VOXELS.cascades[cascade].first);
    ivec3 last = min(body.last >> 2, VOXELS.cascades[cascade].first + cascade_size - 1);
    if (any(greaterThan(first, last)) || body.normals[3] == vec3(0)) {
        return;
    }

    Source source = source_of(triangle_in(instance, surfel.triangle >> triangle_bits, triangle_of(surfel.triangle)));
    vec2 later = unpackUnorm2x16(surfel.weights);
    vec3 weights = vec3(1 - later.x - later.y, later);
    float cell = VOXELS.cascades[cascade].voxel / 4;
    Cutout cutout = cutout_of(instance);
    if (cutout.cutoff > 0 && !is_opaque_at(source, cutout, hit_at(source, weights, 0.5 * cell))) {
        return;
    }
#ifdef PAINT
    Coat coat = coat_at(source, hit_at(source, weights, 2 * cell));
#endif
    for (ivec3 voxel = first; voxel.z <= last.z; voxel = next_in_box(voxel, first, last)) {
        uvec2 cells = is_stale(params.stale_bits, cascade, voxel >> 2) ? touched_cells(body, voxel) : uvec2(0);
        if (cells != uvec2(0)) {
#ifdef PAINT
            paint_cells(cascade, voxel, cells, coat, body.area);
#else
            mark_cells(cascade, voxel, cells);
#endif
        }
    }
}
