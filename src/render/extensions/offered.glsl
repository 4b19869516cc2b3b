// What every extension can use. io/material.cpp gives these their short names. The user's code follows the shader
// that includes this. Needs `params.scene` and `params.material`.
#ifndef GLOAM_EXTENSIONS_OFFERED_GLSL
#define GLOAM_EXTENSIONS_OFFERED_GLSL

#include "render/common/records.glsl"

struct offered_Texture {
    uint binding;
};

float offered_time;

/// `width` is of the patch to average, in units of `uv`.
vec4 offered_sample_texture(offered_Texture map, vec2 uv, float width) {
    return map.binding == 0 ? vec4(1) : textureGrad(MAP_SAMPLER(map.binding), uv, vec2(width, 0), vec2(0, width));
}

vec4 offered_sample_texture(offered_Texture map, vec2 uv) {
    return offered_sample_texture(map, uv, 0);
}

vec3 in_users_world(vec3 from_eye) {
    return params.scene.eye.high + (params.scene.eye.low + from_eye);
}

void load_parameters(uint material);

void enter_extension() {
    offered_time = params.scene.time;
    load_parameters(params.material);
}

#endif
