#ifndef GLOAM_PARTICLES_SCREEN_GLSL
#define GLOAM_PARTICLES_SCREEN_GLSL

#include "render/common/view.h"

/// From eye space to pixels.
vec2 point_in(View view, vec3 ahead) {
    return ((view.is_orthographic != 0 ? ahead.xy : ahead.xy / ahead.z) - view.pixel_offset) / view.pixel_scale;
}

float pixel_width(View view, float z) {
    return view.pixel_scale.y * (view.is_orthographic != 0 ? 1 : z);
}

#endif
