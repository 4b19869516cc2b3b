#ifndef GLOAM_COMMON_EXPOSED_GLSL
#define GLOAM_COMMON_EXPOSED_GLSL

#include "render/common/exposed.h"
#include "render/common/images.glsl"
#include "render/common/math.glsl"

/// NaN becomes 0, so that it cannot spread. What is too bright keeps its hue, which its glow will show.
vec3 expose(ExposedReader source, vec3 stored) {
    vec3 color = stored * (source.exposure.at[0] / source.pre_exposure.at[0]);
    color = mix(vec3(0), min(color, 1e30), greaterThan(color, vec3(0)));
    return color * (brightest_exposed / max(largest(color), brightest_exposed));
}

/// The picture's edge continues outward.
vec3 load_exposed(ExposedReader source, ivec2 pixel) {
    return expose(source, load(source.image, clamp(pixel, ivec2(0), source.size - 1)).rgb);
}

/// `point` is in pixels, whose centres lie at halves.
vec3 sample_exposed(ExposedReader source, vec2 point) {
    return expose(source, textureLod(BILINEAR(source.image), point / vec2(source.size), 0).rgb);
}

#endif
