// Needs `params.view`.
#ifndef GLOAM_COMMON_VIEW_GLSL
#define GLOAM_COMMON_VIEW_GLSL

#include "render/common/view.h"

/// Metres ahead of the camera.
float linear_depth(float depth) {
    float term = depth * params.view.depth_terms.x + params.view.depth_terms.y;
    return params.view.is_orthographic != 0 ? term : 1 / term;
}

/// `point` is in pixels, whose centres lie at halves.
vec3 eye_position(vec2 point, float z) {
    vec2 across = point * params.view.pixel_scale + params.view.pixel_offset;
    return vec3(params.view.is_orthographic != 0 ? across : across * z, z);
}

vec3 world_position(ivec2 pixel, float z) {
    return params.view.to_world * eye_position(vec2(pixel) + 0.5, z);
}

/// The way a pixel looks, as long as it takes to get one metre further ahead.
vec3 view_ray(ivec2 pixel) {
    return params.view.is_orthographic != 0 ? params.view.to_world[2] : world_position(pixel, 1);
}

#endif
