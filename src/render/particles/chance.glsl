#ifndef GLOAM_PARTICLES_CHANCE_GLSL
#define GLOAM_PARTICLES_CHANCE_GLSL

#include "render/common/math.glsl"

/// The start of a particle's own random numbers, for one `purpose`.
uint chance_of(uint seed, uint number, uint purpose) {
    return hash(hash(seed * 2 + purpose) + number);
}

/// From 0 to just below 1.
float roll(inout uint chance) {
    chance = hash(chance + 0x6A09E667);
    return float(chance >> 8) * exp2(-24);
}

#endif
