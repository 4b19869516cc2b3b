#version 460
// Blurs each slice, and adds the slices up from the eye. A hidden froxel has no weight, so it takes the fog of those
// beside it, and any pixel can then blend the columns around it without regard to their depths.

#include "render/fog/params.h"
PARAMS(SumAirParams);

#include "render/common/fog.glsl"

/// A thread takes one run of a column's slices.
const int run_length = fog_slices_per_row;
const int runs = most_fog_slices / run_length;
layout(local_size_x = fog_gather_side, local_size_y = fog_gather_side, local_size_z = runs) in;

/// The light that it adds, and its opacity.
shared vec4 run_sums[runs][fog_gather_side][fog_gather_side];
shared float run_volumes[runs][fog_gather_side][fog_gather_side];

/// The weighted mean of 3x3 columns.
vec3 blurred(SampledImage image, ivec2 column, int slice) {
    vec4 sum = vec4(0);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        sum += sample_slice(image, FOG.grid.size, vec2(column + ivec2(corner & 1, corner >> 1)) - 0.5, slice);
    }
    return sum.rgb / max(sum.a, 1e-30);
}

void main() {
    uvec3 thread = gl_LocalInvocationID;
    ivec2 column = ivec2(gl_GlobalInvocationID);
    int first = int(thread.z) * run_length;
    bool is_mine = is_inside(column, FOG.grid.size) && first < FOG.grid.slices;
    bool has_volumes = params.volume_depths.index != 0;
    Sight sight = sight_of(middle_pixel(column, FOG.grid.stride));

    vec4 sums[run_length];
    float volumes[run_length];
    vec4 sum = vec4(0);
    float volume_sum = 0;
    [[unroll]] for (int index = 0; index < run_length; ++index) {
        int slice = min(first + index, FOG.grid.slices - 1);
        float of_volumes = has_volumes ? blurred(params.volume_depths, column, slice).x : 0;
        float thickness = max(optical_depth(sight, slice_start(slice), slice_start(slice + 1)), 1e-20) + of_volumes;
        sum += vec4(blurred(params.colors, column, slice), 1) * ((1 - sum.a) * opacity_of(thickness));
        volume_sum += of_volumes;
        sums[index] = sum;
        volumes[index] = volume_sum;
    }
    run_sums[thread.z][thread.y][thread.x] = sum;
    run_volumes[thread.z][thread.y][thread.x] = volume_sum;
    barrier();

    sum = vec4(0);
    volume_sum = 0;
    for (uint run = 0; run < thread.z; ++run) {
        sum += run_sums[run][thread.y][thread.x] * (1 - sum.a);
        volume_sum += run_volumes[run][thread.y][thread.x];
    }
    [[unroll]] for (int index = 0; index < run_length; ++index) {
        ivec2 texel = froxel_texel(FOG.grid.size, column, first + index);
        if (is_mine) {
            store(params.sums, texel, sum + sums[index] * (1 - sum.a));
        }
        if (is_mine && has_volumes) {
            store(params.volume_sums, texel, vec4(volume_sum + volumes[index]));
        }
    }
}
