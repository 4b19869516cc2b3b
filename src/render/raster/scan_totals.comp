#version 460
// The upper level of a prefix sum, in one group.

#include "render/raster/params.h"
PARAMS(ScanTotalsParams);

#include "render/common/queue.glsl"
#include "render/common/scan.glsl"

layout(local_size_x = scan_size) in;

/// The sum in units of `scan_size`, which cannot wrap.
shared uint rough_sum;

void main() {
    if (gl_LocalInvocationIndex == 0) {
        rough_sum = 0;
    }
    barrier();
    uint share = divide_up(params.count, scan_size);
    uint first = gl_LocalInvocationIndex * share;
    uint end = min(first + share, params.count);

    uint own = 0;
    for (uint index = first; index < end; ++index) {
        own = min(own + min(params.totals.at[index], most_queued - 1), most_queued);
    }
    atomicAdd(rough_sum, own / scan_size);
    uint sum = sum_before(own);
    for (uint index = first; index < end; ++index) {
        uint total = params.totals.at[index];
        params.totals.at[index] = sum;
        sum += total;
    }
    if (is_last_thread()) {
        bool has_wrapped = rough_sum >= most_queued / scan_size;
        params.sum.at[0] =
            has_wrapped ? Queue(uvec3(0), most_queued) : Queue(groups_for(min(sum, params.capacity), scan_size), sum);
    }
}
