// Needs `params.view`.
#ifndef GLOAM_FOCUS_LENS_GLSL
#define GLOAM_FOCUS_LENS_GLSL

#include "render/common/images.glsl"
#include "render/common/view.glsl"

/// One over a pixel's distance.
float dioptres_at(SampledImage depths, ivec2 pixel) {
    float depth = load(depths, clamp(pixel, ivec2(0), params.view.size - 1)).x;
    return depth > 0 ? 1 / max(linear_depth(depth), 1e-9) : 0;
}

float blur_at(LensRecord lens, ivec2 pixel) {
    float focus = lens.focus.at[0];
    // The lens moves out to focus on what is near, up to twice its focal length.
    float extension = 1 / max(1 - lens.focal_length * focus, 0.5);
    float blur = lens.blur_per_dioptre * extension * (focus - dioptres_at(lens.depth, pixel));
    return clamp(blur, -lens.most_blur, lens.most_blur);
}

#endif
