#version 460
// The upper level of a prefix sum, in one group.

#include "render/raster/params.h"
PARAMS(ScanTotalsParams);

#include "render/common/queue.glsl"
#include "render/common/scan.glsl"

layout(local_size_x = scan_size) in;

void main() {
    uint share = divide_up(params.count, scan_size);
    uint first = gl_LocalInvocationIndex * share;
    uint end = min(first + share, params.count);

    uint own = 0;
    for (uint index = first; index < end; ++index) {
        own += params.totals.at[index];
    }
    uint sum = sum_before(own);
    for (uint index = first; index < end; ++index) {
        uint total = params.totals.at[index];
        params.totals.at[index] = sum;
        sum += total;
    }
    if (is_last_thread()) {
        params.sum.at[0] = Queue(groups_for(min(sum, params.capacity), scan_size), sum);
    }
}
