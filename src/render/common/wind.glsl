#ifndef GLOAM_COMMON_WIND_GLSL
#define GLOAM_COMMON_WIND_GLSL

#include "render/common/wind.h"

/// As `wind_at`, but with only the `count` largest of its waves.
vec3 large_gusts_at(READS(WindRecord) wind, vec3 offset, float seconds, const uint count) {
    vec3 sum = wind.at[0].mean;
    [[unroll]] for (uint index = 0; index < count; ++index) {
        GustWave wave = wind.at[0].waves[index];
        sum += wave.amplitude * sin(dot(wave.number, offset) + wave.rate * seconds + wave.phase);
    }
    return sum;
}

/// The air's velocity, this far from the place and moment of the record.
vec3 wind_at(READS(WindRecord) wind, vec3 offset, float seconds) {
    return large_gusts_at(wind, offset, seconds, gust_wave_count);
}

#endif
