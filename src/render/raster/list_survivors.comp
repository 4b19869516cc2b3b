#version 460
// Lists the hardware's triangles in the order of their IDs, so that it breaks ties as compute does.

#include "render/raster/params.h"
PARAMS(ListSurvivorsParams);

#include "render/common/queue.glsl"
#include "render/common/records.glsl"
#include "render/common/scan.glsl"

layout(local_size_x = scan_size) in;

void main() {
    uint candidate = group_index() * scan_size + gl_LocalInvocationIndex;
    bool exists = candidate < min(params.candidate_queue.at[0].count, params.candidate_capacity);
    uvec4 survivors = uvec4(0);
    if (exists) {
        survivors = params.survivors.at[candidate];
    }
    ivec4 counts = bitCount(survivors);
    uint before = sum_before(counts.x + counts.y + counts.z + counts.w);
    if (!exists) {
        return;
    }

    if (survivors != uvec4(0)) {
        params.survivors.at[candidate] = uvec4(0);
    }
    uint first = min(params.group_firsts.at[group_index()] + before, params.capacity);
    uint slot = first;
    [[unroll]] for (uint word = 0; word < 4; ++word) {
        for (uint bits = survivors[word]; bits != 0 && slot < params.capacity;) {
            params.ids.at[slot++] = candidate << triangle_bits | word * 32 + take_bit(bits);
        }
    }

    uint bin = bin_of(params.scene.instances.at[params.candidates.at[candidate].instance]);
    if (slot > first) {
        atomicAdd(params.draws.at[bin].vertex_count, 3 * (slot - first));
    }
    if (candidate == params.bin_candidates.at[bin]) {
        params.draws.at[bin].instance_count = 1;
        params.draws.at[bin].first_vertex = 3 * first;
    }
}
