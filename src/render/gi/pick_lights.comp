#version 460
// Lists the lamps that reach one cell of the world. If they are too many, it draws an even sample by their strength.

#include "render/gi/params.h"
PARAMS(PickLightsParams);
#define VOXELS params.voxels

#include "render/common/sampling.glsl"
#include "render/common/voxels.glsl"

const uint group_size = 64;
layout(local_size_x = group_size) in;

shared vec2 sums[group_size];

vec3 middle;
float half_side;

/// Whether it reaches the cell, and how strongly.
vec2 measure(uint index) {
    PlacedLight light = params.clusters.lights.at[index];
    vec3 offset = light.position - middle;
    vec3 gap = max(abs(offset) - half_side, 0);
    float window = saturate(1 - dot(gap, gap) * light.inverse_range_squared);
    float strength = window * largest(light.intensity) / (dot(offset, offset) + square(half_side));
    return vec2(strength > 0, strength);
}

void main() {
    const ivec3 cells = cascade_size / light_cell_side;
    uint cascade = gl_WorkGroupID.z / cells.z;
    ivec3 voxel = VOXELS.cascades[cascade].first + ivec3(gl_WorkGroupID) % cells * light_cell_side;
    if (empty_span(cascade, voxel * 4) >= light_cell_side * 4) {
        return;
    }
    const float sample_reach = 2; // in voxels, from a face's own
    middle = from_grid(cascade, vec3(voxel) + light_cell_side / 2);
    half_side = VOXELS.cascades[cascade].voxel * (light_cell_side / 2 + sample_reach);

    uint thread = gl_LocalInvocationIndex;
    uint count = params.clusters.grid.light_count;
    vec2 own = vec2(0);
    // A bit for each of its turns that found a light. Every 32nd has the same one.
    uint turns = 0;
    for (uint index = thread; index < count; index += group_size) {
        vec2 size = measure(index);
        own += size;
        turns |= uint(size.x) << index / group_size % 32;
    }
    sums[thread] = own;
    uint list = ((gl_WorkGroupID.z * cells.y + gl_WorkGroupID.y) * cells.x + gl_WorkGroupID.x) * lights_per_cell;
    barrier();

    vec2 before = vec2(0);
    vec2 total = vec2(0);
    for (uint other = 0; other < group_size; ++other) {
        before = other == thread ? total : before;
        total += sums[other];
    }
    bool takes_all = total.x <= lights_per_cell;
    if (thread >= total.x && thread < lights_per_cell) {
        params.cells.at[list + thread] = CellLight(0, 0);
    }
    // Entry k is the light under the point k + start, with the lights laid end to end.
    vec2 scale = takes_all ? vec2(1, 0) : vec2(0, lights_per_cell / total.y);
    float start = (params.phase + 0.1 + 0.8 * shift_at(voxel).x) / phase_count;
    uint next = uint(ceil(dot(before, scale) - start));
    uint end = min(uint(ceil(dot(before + own, scale) - start)), lights_per_cell);
    vec2 passed = vec2(0);
    while (turns != 0 && next < end) {
        for (uint index = thread + take_bit(turns) * group_size; index < count; index += 32 * group_size) {
            vec2 size = measure(index);
            passed += size;
            for (; next < end && size.x > 0 && (next + start < dot(before + passed, scale) || passed.x == own.x);
                 ++next) {
                params.cells.at[list + next] = CellLight(index, 1 / dot(size, scale));
            }
        }
    }
}
