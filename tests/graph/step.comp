#version 460
// to = 3 * from + term, which comes out right only if the steps run in order.

#include "render/common/shared.h"

struct StepParams {
    READS(uint) from;
    WRITES(uint) to;
    uint term;
};
PARAMS(StepParams);

layout(local_size_x = 64) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    params.to.at[index] = 3 * params.from.at[gl_NumWorkGroups.x * 64 - 1 - index] + params.term;
}
