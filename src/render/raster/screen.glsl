// From the world to snapped pixels. Both rasterisers use this, so they agree on every edge.
// Needs `params.views`.
#ifndef GLOAM_RASTER_SCREEN_GLSL
#define GLOAM_RASTER_SCREEN_GLSL

#include "render/raster/params.h"

const int subpixel_bits = 8;
const int subpixels = 1 << subpixel_bits;
/// Pixels from a view's centre within which triangles are not clipped. It keeps an edge's steps
/// across a tile within 30 bits.
const float guard_band = 16000;

vec4 to_clip(uint view, vec3 position) {
    mat4 matrix = params.views.at[view].to_clip;
    precise vec4 clip = fma(matrix[0], position.xxxx, matrix[3]);
    clip = fma(matrix[1], position.yyyy, clip);
    clip = fma(matrix[2], position.zzzz, clip);
    return clip;
}

/// The guard band in clip space.
vec2 guard_limits(uint view) {
    precise vec2 limits = 2 * guard_band / vec2(params.views.at[view].size);
    return limits;
}

bool needs_clipping(uint view, vec4 clip) {
    precise vec2 limits = guard_limits(view) * clip.w;
    return !(clip.z <= clip.w && all(lessThanEqual(abs(clip.xy), limits)));
}

/// In 256ths of a pixel of the target.
ivec2 snap(uint view, vec4 clip) {
    ivec2 half_size = params.views.at[view].size * (subpixels / 2);
    precise vec2 from_center = clip.xy * (1 / clip.w) * vec2(half_size);
    from_center = clamp(from_center, -guard_band * subpixels, guard_band * subpixels);
    return params.views.at[view].origin * subpixels + half_size + ivec2(roundEven(from_center));
}

/// The first and last pixel of the view whose centre lies within the corners' box.
ivec4 pixel_bounds(uint view, ivec2 corners[3]) {
    ivec2 low = min(corners[0], min(corners[1], corners[2]));
    ivec2 high = max(corners[0], max(corners[1], corners[2]));
    ivec2 origin = params.views.at[view].origin;
    return ivec4(max((low + subpixels / 2 - 1) >> subpixel_bits, origin),
                 min((high - subpixels / 2) >> subpixel_bits, origin + params.views.at[view].size - 1));
}

bool is_empty(ivec4 bounds) {
    return any(greaterThan(bounds.xy, bounds.zw));
}

#endif
