#ifndef GLOAM_COMMON_QUEUE_GLSL
#define GLOAM_COMMON_QUEUE_GLSL

#include "render/common/math.glsl"
#include "render/common/queue.h"

uint group_index() {
    return gl_WorkGroupID.y * groups_per_row + gl_WorkGroupID.x;
}

uvec3 groups_for(uint items, uint items_per_group) {
    uint groups = divide_up(items, items_per_group);
    return uvec3(min(groups, groups_per_row), divide_up(groups, groups_per_row), 1);
}

/// The first of `count` slots in one of `queues`, which may lie beyond `capacity`. Their order depends on timing.
uint reserve(WRITES(Queue) queues, uint queue, uint count, uint capacity, uint items_per_group) {
    uint first = atomicAdd(queues.at[queue].count, count);
    if (first > most_queued) {
        atomicMin(queues.at[queue].count, most_queued);
    }
    uvec3 before = groups_for(min(first, capacity), items_per_group);
    uvec3 after = groups_for(min(first + count, capacity), items_per_group);
    if (after.x > before.x) {
        atomicMax(queues.at[queue].groups.x, after.x);
    }
    if (after.y > before.y) {
        atomicMax(queues.at[queue].groups.y, after.y);
        atomicMax(queues.at[queue].groups.z, 1);
    }
    return first;
}

#endif
