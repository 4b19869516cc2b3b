// What the shaders of a step share.
#ifndef GLOAM_CLOTH_STEP_GLSL
#define GLOAM_CLOTH_STEP_GLSL

#include "render/cloth/params.h"
PARAMS(ClothStepParams);

#include "render/common/queue.glsl"

layout(local_size_x = cloth_per_group) in;

/// Returns which of the job's masses or springs is this thread's. It may be past their end.
uint find_job(out ClothJob job) {
    uint index = search(params.firsts, 0, params.job_count, group_index());
    job = params.jobs.at[index];
    return (group_index() - params.firsts.at[index]) * cloth_per_group + gl_LocalInvocationIndex;
}

#endif
