#version 460
// Counts the triangles that each group of candidates leaves to the hardware.

#include "render/raster/params.h"
PARAMS(CountSurvivorsParams);

#include "render/common/queue.glsl"

layout(local_size_x = scan_size) in;

void main() {
    uint candidate = group_index() * scan_size + gl_LocalInvocationIndex;
    if (candidate < min(params.candidate_queue.at[0].count, params.candidate_capacity)) {
        ivec4 counts = bitCount(params.survivors.at[candidate]);
        atomicAdd(params.group_totals.at[group_index()], counts.x + counts.y + counts.z + counts.w);
    }
}
