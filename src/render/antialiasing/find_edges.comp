#version 460
// The first step of Jimenez et al., "SMAA: Enhanced Subpixel Morphological Antialiasing".

#include "render/antialiasing/params.h"
PARAMS(FindEdgesParams);

#include "render/common/exposed.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

const float least_contrast = 0.06;
/// Beside an edge that is this many times stronger, the eye does not see one.
const float masking = 2;

/// Roughly as the display will have it.
vec3 shown(ivec2 pixel) {
    vec3 color = load_exposed(params.drawn, pixel);
    return sqrt(color / (1 + color));
}

float contrast(vec3 a, vec3 b) {
    return largest(abs(a - b));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.drawn.size)) {
        return;
    }
    vec3 own = shown(pixel);
    vec3 above = shown(pixel - ivec2(0, 1));
    vec3 left = shown(pixel - ivec2(1, 0));
    vec2 contrasts = vec2(contrast(own, above), contrast(own, left));
    float least = least_contrast;
    if (max(contrasts.x, contrasts.y) > least) {
        vec2 after = vec2(contrast(own, shown(pixel + ivec2(0, 1))), contrast(own, shown(pixel + ivec2(1, 0))));
        vec2 before = vec2(contrast(above, shown(pixel - ivec2(0, 2))), contrast(left, shown(pixel - ivec2(2, 0))));
        vec2 strongest = max(contrasts, max(before, after));
        least = max(least, max(strongest.x, strongest.y) / masking);
    }
    store_bits(params.edges, pixel, uvec4(uint(contrasts.x > least) | uint(contrasts.y > least) << 1));
}
