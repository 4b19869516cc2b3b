// Edges are smoothed in colours that are squeezed as a tone mapper would, or one bright sample would fill its pixel.
#ifndef GLOAM_ANTIALIASING_SQUEEZE_GLSL
#define GLOAM_ANTIALIASING_SQUEEZE_GLSL

#include "render/common/exposed.glsl"

/// Brightness below 1, orange against blue, and green against magenta.
vec3 squeeze(vec3 color) {
    float ends = (color.r + color.b) / 2;
    vec3 opposed = vec3(color.g + ends, color.r - color.b, color.g - ends) / 2;
    return opposed / (1 + opposed.x);
}

vec3 unsqueeze(vec3 squeezed) {
    vec3 opposed = squeezed / max(1 - squeezed.x, 1 / brightest_exposed);
    float ends = opposed.x - opposed.z;
    return clamp(vec3(ends + opposed.y, opposed.x + opposed.z, ends - opposed.y), 0, brightest_exposed);
}

/// Keys's weights for four texels, at a point `past` the second. A sharpness of 0.5 is Catmull and Rom's.
mat4x2 cubic_weights(vec2 past, float sharpness) {
    vec2 rest = 1 - past;
    vec2 lobe = sharpness * past * rest;
    vec2 eased = smoothstep(0, 1, past);
    return mat4x2(-lobe * rest, 1 - eased + lobe * past, eased + lobe * rest, -lobe * past);
}

#endif
