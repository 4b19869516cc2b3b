#ifndef GLOAM_COMMON_REFLECTION_PROBES_H
#define GLOAM_COMMON_REFLECTION_PROBES_H

#include "render/common/shared.h"

SHARED_BEGIN

struct ReflectionProbeRecord {
    READS(uvec2) texels; ///< Of six faces: packed luminance, and the distance as a float; the sky's is endless.
    mat3 to_box;         ///< Which spans -1 to 1.
    vec3 position;
    int resolution;
    uint padding;
};
ADDRESSABLE(ReflectionProbeRecord, 8);

/// The smallest first.
struct ReflectionProbeList {
    READS(ReflectionProbeRecord) records;
    uint count;
    uint padding;
};

SHARED_END

#endif
