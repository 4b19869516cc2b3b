// Needs `params.view` and `params.depth`.
#ifndef GLOAM_PARTICLES_SURFACES_GLSL
#define GLOAM_PARTICLES_SURFACES_GLSL

#include "render/common/images.glsl"
#include "render/common/view.glsl"

/// How far ahead a pixel's surface is. A parallel view ends behind the last mesh, but particles may lie beyond that.
float surface_z(ivec2 pixel) {
    const float endless = 1e12;
    float depth = load(params.depth, clamp(pixel, ivec2(0), params.view.size - 1)).x;
    return depth > 0 || params.view.is_orthographic == 0 ? min(linear_depth(depth), endless) : endless;
}

#endif
