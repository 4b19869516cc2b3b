#version 460
// Blurs each slice, and adds the slices up from the eye. A hidden froxel has no weight, so it takes the fog of those
// beside it, and any pixel can then blend the columns around it without regard to their depths.

#include "render/fog/params.h"
PARAMS(SumAirParams);

#include "render/common/fog.glsl"

layout(local_size_x = fog_group_side, local_size_y = fog_group_side) in;

/// The weighted mean of 3x3 columns.
vec3 blurred(SampledImage image, ivec2 column, int slice) {
    vec4 sum = vec4(0);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        sum += sample_slice(image, FOG.grid.size, vec2(column + ivec2(corner & 1, corner >> 1)) - 0.5, slice);
    }
    return sum.rgb / max(sum.a, 1e-30);
}

void main() {
    ivec2 column = ivec2(gl_GlobalInvocationID);
    if (!is_inside(column, FOG.grid.size)) {
        return;
    }
    Sight sight = sight_of(middle_pixel(column, FOG.grid.stride));
    bool has_volumes = params.volume_depths.index != 0;
    vec4 sum = vec4(0);
    float passed = 1;
    float volume_sum = 0;
    for (int first = 0; first < FOG.grid.slices; first += fog_slices_per_row) {
        // Few threads run, so each has many reads under way at once.
        vec3 colors[fog_slices_per_row];
        [[unroll]] for (int index = 0; index < fog_slices_per_row; ++index) {
            colors[index] = blurred(params.colors, column, first + index);
        }
        [[unroll]] for (int index = 0; index < fog_slices_per_row; ++index) {
            int slice = first + index;
            ivec2 texel = froxel_texel(FOG.grid.size, column, slice);
            float thickness = max(optical_depth(sight, slice_start(slice), slice_start(slice + 1)), 1e-20);
            if (has_volumes) {
                float of_volumes = blurred(params.volume_depths, column, slice).x;
                thickness += of_volumes;
                volume_sum += of_volumes;
                store(params.volume_sums, texel, vec4(volume_sum));
            }
            sum += vec4(colors[index], 1) * (passed * opacity_of(thickness));
            passed *= exp(-thickness);
            store(params.sums, texel, sum);
        }
    }
}
