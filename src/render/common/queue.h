#ifndef GLOAM_COMMON_QUEUE_H
#define GLOAM_COMMON_QUEUE_H

#include "render/common/shared.h"

SHARED_BEGIN

/// Long dispatches are folded into rows, as a device need not take more than 65,535 groups a side.
const uint groups_per_row = 1024;

/// Counts stop at about this, which is beyond any list's capacity.
const uint most_queued = 1U << 31U;

/// The length of a list that the GPU fills, and the dispatch that covers it. It starts as zeros.
struct Queue {
    uvec3 groups;
    uint count; ///< What was asked for, even beyond the list's capacity.
};
ADDRESSABLE(Queue, 16);

SHARED_END

#endif
