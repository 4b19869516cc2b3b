#ifndef GLOAM_DEFORM_PARAMS_H
#define GLOAM_DEFORM_PARAMS_H

#include "render/common/pose.h"

SHARED_BEGIN

const uint deformed_per_group = 128;

/// One thread takes each vertex, or each meshlet, of all the jobs.
struct DeformParams {
    READS(PoseJob) jobs;
    READS(uint) firsts; ///< Each job's first thread.
    uint job_count;
    uint thread_count;
};

SHARED_END

#endif
