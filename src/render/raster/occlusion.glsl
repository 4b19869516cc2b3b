// Tests spheres against a pyramid of depths: Greene, Kass and Miller, "Hierarchical Z-Buffer Visibility".
#ifndef GLOAM_RASTER_OCCLUSION_GLSL
#define GLOAM_RASTER_OCCLUSION_GLSL

#include "render/raster/params.h"

/// True only if nothing within the sphere could win a pixel, or tie for one.
bool is_occluded(DepthPyramid pyramid, vec4 sphere) {
    // Each clip coordinate is bounded on its own, which holds for any projection.
    vec4 center = pyramid.to_clip * vec4(sphere.xyz, 1);
    vec4 spread = pyramid.row_lengths * sphere.w + abs(center) * 1e-5;
    vec4 low = center - spread;
    vec4 high = center + spread;
    if (!(low.w > 0)) {
        return false;
    }
    const float snapping = 0.01; // in pixels
    vec2 size = vec2(pyramid.size);
    vec2 from = (min(low.xy / low.w, low.xy / high.w) * 0.5 + 0.5) * size - 0.5 - snapping;
    vec2 to = (max(high.xy / low.w, high.xy / high.w) * 0.5 + 0.5) * size - 0.5 + snapping;
    ivec2 first = ivec2(ceil(clamp(from, vec2(0), size)));
    ivec2 last = ivec2(floor(clamp(to, vec2(-1), size - 1)));
    if (any(greaterThan(first, last))) {
        return true;
    }

    const int usual_cells = 3; // along a side
    const int most_cells = 8;
    int extent = max(last.x - first.x, last.y - first.y);
    int shift = clamp(findMSB(extent / usual_cells) + 1, finest_cell_bits, finest_cell_bits + pyramid_levels - 1);
    if (extent >> shift >= most_cells) {
        return false;
    }
    int row = ((pyramid.size.x - 1) >> shift) + 1;
    uint start = pyramid.firsts[shift - finest_cell_bits];
    first >>= shift;
    last >>= shift;
    float farthest = 1;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            farthest = min(farthest, pyramid.cells.at[start + y * row + x]);
        }
    }
    return high.z / low.w < farthest;
}

#endif
