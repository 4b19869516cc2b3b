// What a user's material can use. io/material.cpp gives these their short names. It follows one of the
// renderer's shaders, and is followed by the user's code and then by hooks.glsl.

#include "render/common/surface.glsl"

#define offered_Vertex MaterialVertex
#define offered_Surface MaterialSurface

struct offered_Texture {
    uint binding;
};

struct offered_Point {
    vec3 position;
    vec3 object_position;
    vec3 normal;
    vec3 face_normal;
    vec3 tangent;
    vec3 bitangent;
    vec3 to_eye;
    vec2 uv;
    vec2 uv1;
    vec4 color;
    float depth;
};

float offered_time;
vec4 offered_instance_values;
mat4 offered_object_to_world;

// There are no neighbouring threads to take derivatives from. So a function is first rehearsed at the point
// and one pixel along x and y, only to note its UVs; the compiler drops all else that a rehearsal computes.
const int rehearsals = 3;
const uint most_samples = 16;
int current_take = rehearsals;
uint samples_taken;
mat3x2 rehearsed_uvs[most_samples];
bool has_rehearsed = false;

vec4 offered_sample_texture(offered_Texture map, vec2 uv) {
    uint number = min(samples_taken++, most_samples - 1);
    if (map.binding == 0) {
        return vec4(1);
    }
    if (current_take < rehearsals) {
        rehearsed_uvs[number][current_take] = uv;
        // One value for all rehearsals, so that they take the same branches.
        return textureLod(MAP_SAMPLER(map.binding), rehearsed_uvs[number][0], 0);
    }
    mat3x2 noted = has_rehearsed ? rehearsed_uvs[number] : mat3x2(0);
    return sample_filtered(map.binding, mat3x2(uv, noted[1] - noted[0], noted[2] - noted[0]),
                           params.scene.shader_anisotropy);
}

#ifndef HAS_BACKDROP
float offered_scene_depth() {
    return 0;
}

vec3 offered_scene_color(vec2 offset) {
    return vec3(0);
}
#endif
