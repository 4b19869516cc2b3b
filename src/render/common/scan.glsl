#ifndef GLOAM_COMMON_SCAN_GLSL
#define GLOAM_COMMON_SCAN_GLSL

#include "render/common/shared.h"

const uint scan_run = 16;
shared uint scan_values[scan_size];
shared uint scan_run_totals[scan_size / scan_run];

/// The sum of `value` over the group's earlier threads. All `scan_size` threads must call it, and
/// pass a barrier before they call it again.
uint sum_before(uint value) {
    uint thread = gl_LocalInvocationIndex;
    scan_values[thread] = value;
    barrier();
    if (thread < scan_size / scan_run) {
        uint sum = 0;
        [[unroll]] for (uint index = 0; index < scan_run; ++index) {
            uint next = scan_values[thread * scan_run + index];
            scan_values[thread * scan_run + index] = sum;
            sum += next;
        }
        scan_run_totals[thread] = sum;
    }
    barrier();
    uint before = scan_values[thread];
    for (uint run = 0; run < thread / scan_run; ++run) {
        before += scan_run_totals[run];
    }
    return before;
}

bool is_last_thread() {
    return gl_LocalInvocationIndex == scan_size - 1;
}

#endif
