#version 460
// Finds the decals whose boxes reach the box around each tile's pixels.

#include "render/decals/params.h"
PARAMS(BinDecalsParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"
#include "render/common/view.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

const uint threads = tile_side * tile_side;

shared uint least_depth;
shared uint most_depth;
shared uint first_word;
shared uint end_word;
shared uint masks[threads / 32];

/// Tries the six planes that could part the two boxes by their faces.
bool reaches(DecalRecord decal, vec3 middle, vec3 half_size) {
    vec3 offset = middle - decal.center;
    vec3 spread = mat3(abs(decal.to_box[0]), abs(decal.to_box[1]), abs(decal.to_box[2])) * half_size;
    return all(lessThanEqual(abs(offset), half_size + decal.reach)) &&
           largest(abs(decal.to_box * offset) - spread) <= 1;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0) {
        least_depth = first_word = ~0U;
        most_depth = end_word = 0;
    }
    barrier();
    uint depth = floatBitsToUint(load(params.depth, min(ivec2(gl_GlobalInvocationID), params.view.size - 1)).x);
    if (depth != 0) {
        atomicMin(least_depth, depth);
        atomicMax(most_depth, depth);
    }
    barrier();

    vec2 corner = vec2(gl_WorkGroupID.xy * tile_side);
    float near = linear_depth(uintBitsToFloat(most_depth)) * 0.9999;
    float far = linear_depth(uintBitsToFloat(least_depth)) * 1.0001;
    vec3 low = min(eye_position(corner, near), eye_position(corner, far));
    vec3 high = max(eye_position(corner + tile_side, near), eye_position(corner + tile_side, far));

    uint tile = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint words = divide_up(params.count, 32);
    uint count = most_depth != 0 ? params.count : 0;
    for (uint first = 0; first < count; first += threads) {
        if (thread < threads / 32) {
            masks[thread] = 0;
        }
        barrier();
        uint index = first + thread;
        if (index < count && reaches(params.records.at[index], (low + high) / 2, (high - low) / 2)) {
            atomicOr(masks[thread / 32], 1U << thread % 32);
        }
        barrier();
        uint word = first / 32 + thread;
        if (thread < threads / 32 && word < words) {
            params.masks.at[tile * words + word] = masks[thread];
            if (masks[thread] != 0) {
                atomicMin(first_word, word);
                atomicMax(end_word, word + 1);
            }
        }
    }
    barrier();
    if (thread == 0) {
        params.spans.at[tile] = uvec2(min(first_word, end_word), end_word);
    }
}
