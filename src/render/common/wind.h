#ifndef GLOAM_COMMON_WIND_H
#define GLOAM_COMMON_WIND_H

#include "render/common/shared.h"

SHARED_BEGIN

/// See `detail::WindWave`.
struct GustWave {
    vec3 number;
    float phase;
    vec3 amplitude;
    float rate;
};

const uint gust_wave_count = 16;

/// See `detail::LocalWind`.
struct WindRecord {
    ARRAY(GustWave, gust_wave_count) waves;
    vec3 mean;
};
ADDRESSABLE(WindRecord, 4);

SHARED_END

#endif
