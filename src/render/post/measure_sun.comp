#version 460
// How much the sun outshines the sky around it, where no surface hides it. Whatever dims it in the picture, such as
// cloud, fog or glass, dims the flare.

#include "render/post/params.h"
PARAMS(MeasureSunParams);

#include "render/common/exposed.glsl"
#include "render/common/sampling.glsl"

const uint sample_count = 256;
layout(local_size_x = sample_count) in;

/// A sun with this much light, in whole pictures' worth of white, flares half as much as the brightest.
const float half_glare = 0.3;

shared mat2x4 sums[sample_count];

/// Its colour and 1, or nothing if a surface is there.
vec4 sky_at(vec2 point) {
    bool is_sky = all(greaterThan(point, vec2(0))) && all(lessThan(point, vec2(params.picture.size) - 0.01)) &&
                  load(params.depth, ivec2(point * params.depth_scale)).x == 0;
    return is_sky ? vec4(sample_exposed(params.picture, point), 1) : vec4(0);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    float reach = params.radius + 1.5 / params.depth_scale.y;
    vec2 spread = cosine_direction(lattice_point(thread, sample_count, vec2(0.5))).xy;
    sums[thread] =
        mat2x4(sky_at(params.center + spread * reach), sky_at(params.center + normalize(spread) * 2 * reach));
    for (uint left = sample_count / 2; left > 0; left /= 2) {
        barrier();
        if (thread < left) {
            sums[thread] += sums[thread + left];
        }
    }
    if (thread == 0) {
        vec4 disc = sums[0][0];
        vec4 ring = sums[0][1];
        vec3 excess = max(disc.rgb / max(disc.w, 1) - ring.rgb / max(ring.w, 1), 0);
        vec3 light = excess * (pi * square(reach / params.picture.size.y));
        vec3 glare = light / (largest(light) + half_glare) * (disc.w / sample_count * params.strength);
        params.glare.at[0] =
            vec4(params.adaptation < 1 ? mix(params.previous.at[0].rgb, glare, params.adaptation) : glare, 0);
    }
}
