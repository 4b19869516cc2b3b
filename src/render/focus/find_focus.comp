#version 460
// Focuses on the median distance in the middle of the picture. A mean might lie in the air between two things.

#include "render/focus/params.h"
PARAMS(FindFocusParams);

#include "render/common/sampling.glsl"
#include "render/focus/lens.glsl"

const uint sample_count = 64;
layout(local_size_x = sample_count) in;

/// In heights of the picture.
const float spot_radius = 0.04;

shared float dioptres[sample_count];

void main() {
    uint thread = gl_LocalInvocationIndex;
    vec2 spread = cosine_direction(lattice_point(thread, sample_count, vec2(0.5))).xy;
    float own =
        dioptres_at(params.depth, ivec2(vec2(params.view.size) / 2 + spread * (spot_radius * params.view.size.y)));
    dioptres[thread] = own;
    barrier();
    uint rank = 0;
    for (uint other = 0; other < sample_count; ++other) {
        rank += uint(dioptres[other] < own || (dioptres[other] == own && other < thread));
    }
    if (rank == sample_count / 2) {
        params.focus.at[0] = params.adaptation < 1 ? mix(params.previous.at[0], own, params.adaptation) : own;
    }
}
