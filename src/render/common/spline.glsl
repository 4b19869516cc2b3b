#ifndef GLOAM_COMMON_SPLINE_GLSL
#define GLOAM_COMMON_SPLINE_GLSL

#include "render/common/images.glsl"

/// A cubic B-spline, which shows no texels however much it enlarges, in four bilinear samples. `point` is in texels.
vec4 sample_spline(SampledImage image, vec2 point) {
    vec2 second = floor(point - 0.5) + 0.5;
    vec2 past = point - second;
    vec2 rest = 1 - past;
    vec2 last_weight = past * past * past / 6;
    vec2 upper = last_weight + 2.0 / 3 - rest * rest * (1 - rest / 2);
    vec2 texel = 1 / vec2(textureSize(textures[image.index], 0));
    vec2 low = (second - rest * rest * rest / 6 / (1 - upper)) * texel;
    vec2 high = (second + 1 + last_weight / upper) * texel;
    return mix(mix(textureLod(BILINEAR(image), low, 0), textureLod(BILINEAR(image), vec2(high.x, low.y), 0), upper.x),
               mix(textureLod(BILINEAR(image), vec2(low.x, high.y), 0), textureLod(BILINEAR(image), high, 0), upper.x),
               upper.y);
}

#endif
