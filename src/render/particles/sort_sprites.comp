#version 460
// A merge sort in which each key, and no two are equal, counts those below it. Without MERGE it sorts each group's.

#include "render/particles/params.h"
PARAMS(SortSpritesParams);

#include "render/common/queue.glsl"

layout(local_size_x = particles_per_group) in;

#ifdef MERGE
/// In the run from `first` to `end`.
uint count_below(uint64_t key, uint first, uint end) {
    uint low = first;
    while (low < end) {
        uint middle = (low + end) / 2;
        bool is_below = params.keys.at[middle] < key;
        low = is_below ? middle + 1 : low;
        end = is_below ? end : middle;
    }
    return low - first;
}
#else
shared uint64_t neighbours[particles_per_group];
#endif

void main() {
    uint count = params.queue.at[0].count;
    uint index = group_index() * particles_per_group + gl_LocalInvocationIndex;
    uint64_t key = index < count ? params.keys.at[index] : ~uint64_t(0);
#ifdef MERGE
    uint start = index & -(params.run * merged_runs);
    uint place = start + (index & (params.run - 1));
    for (uint other = 0; other < merged_runs && index < count; ++other) {
        uint first = start + other * params.run;
        place += index - first < params.run ? 0 : count_below(key, first, min(first + params.run, count));
    }
#else
    neighbours[gl_LocalInvocationIndex] = key;
    barrier();
    uint place = index - gl_LocalInvocationIndex;
    for (uint other = 0; other < particles_per_group; ++other) {
        place += uint(neighbours[other] < key);
    }
#endif
    if (index < count) {
        params.sorted.at[place] = key;
    }
}
