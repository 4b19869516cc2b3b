#ifndef GLOAM_MOTION_PARAMS_H
#define GLOAM_MOTION_PARAMS_H

#include "render/common/records.h"
#include "render/common/view.h"
#include "render/common/visibility.h"

SHARED_BEGIN

struct MotionParams {
    View view;
    SceneRecord scene;
    READS(Candidate) candidates;
    READS(PastInstance) past_instances; ///< Unset if nothing has moved.
    mat4 past_to_clip;                  ///< From positions that are relative to this frame's camera.
    vec4 past_plane;                    ///< Of the past eye, facing ahead.
    SampledImage depth;
    SampledImage nearest;
    SampledImage ids;
    StorageImage motion;
    InstanceRange instances;
    uint takes_sky;
    uint takes_all; ///< There are no other instances.
    float seconds;
};

SHARED_END

#endif
