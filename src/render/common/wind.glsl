#ifndef GLOAM_COMMON_WIND_GLSL
#define GLOAM_COMMON_WIND_GLSL

#include "render/common/wind.h"

/// The air's velocity, this far from the place and moment of the record.
vec3 wind_at(READS(WindRecord) wind, vec3 offset, float seconds) {
    vec3 sum = wind.at[0].mean;
    [[unroll]] for (uint index = 0; index < gust_wave_count; ++index) {
        GustWave wave = wind.at[0].waves[index];
        sum += wave.amplitude * sin(dot(wave.number, offset) + wave.rate * seconds + wave.phase);
    }
    return sum;
}

#endif
