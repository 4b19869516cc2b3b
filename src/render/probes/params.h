#ifndef GLOAM_PROBES_PARAMS_H
#define GLOAM_PROBES_PARAMS_H

#include "render/common/view.h"

SHARED_BEGIN

struct StoreFaceParams {
    View view;
    WRITES(uvec2) texels;
    SampledImage radiance;
    SampledImage depth;
    uint face;
};

SHARED_END

#endif
