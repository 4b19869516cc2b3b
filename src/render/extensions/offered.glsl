// What every extension can use. io/material.cpp gives these their short names. The user's code follows the shader
// that includes this. Needs `params.scene`.
#ifndef GLOAM_EXTENSIONS_OFFERED_GLSL
#define GLOAM_EXTENSIONS_OFFERED_GLSL

#include "render/common/records.glsl"

struct offered_Texture {
    uint binding;
};

#define offered_time params.scene.time

vec4 offered_sample_texture(offered_Texture map, vec2 uv) {
    return map.binding == 0 ? vec4(1) : textureLod(MAP_SAMPLER(map.binding), uv, 0);
}

vec3 in_users_world(vec3 from_eye) {
    return params.scene.eye.high + (params.scene.eye.low + from_eye);
}

void load_parameters(uint material);

#endif
