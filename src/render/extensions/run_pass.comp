#version 460
// Runs a user's pass for each pixel of its target.

#include "render/extensions/params.h"
PARAMS(RunPassParams);

#include "render/common/gbuffer.glsl"
#include "render/common/view.glsl"
#include "render/extensions/offered.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

struct offered_Pixel {
    ivec2 place;
    vec2 uv;
    vec2 size;
};

struct offered_Input {
    uint number;
};

struct offered_Surface {
    bool is_sky;
    float depth;
    vec3 position;
    vec3 normal;
    vec3 base_color;
    float roughness;
    float metallic;
};

vec3 offered_scene_color(vec2 uv) {
    return textureLod(BILINEAR(params.color), uv, 0).rgb / params.pre_exposure.at[0];
}

offered_Surface offered_scene_surface(vec2 uv) {
    ivec2 pixel = clamp(ivec2(uv * vec2(params.view.size)), ivec2(0), params.view.size - 1);
    float depth = load(params.gbuffer.depth, pixel).x;
    if (depth == 0) {
        return offered_Surface(true, endless_range, in_users_world(world_position(pixel, endless_range)),
                               -normalize(view_ray(pixel)), vec3(0), 1, 0);
    }
    Surface surface = load_surface(params.gbuffer, pixel);
    float z = linear_depth(depth);
    return offered_Surface(false, z, in_users_world(world_position(pixel, z)), surface.normal, surface.base_color,
                           surface.roughness, surface.metallic);
}

vec4 offered_sample_input(offered_Input source, vec2 uv) {
    SampledImage image = params.inputs[source.number];
    return image.index == 0 ? vec4(0) : textureLod(BILINEAR(image), uv, 0);
}

vec4 user_pass(offered_Pixel pixel);

void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID);
    if (!is_inside(place, params.size)) {
        return;
    }
    enter_extension();
    vec4 result = user_pass(offered_Pixel(place, (vec2(place) + 0.5) / vec2(params.size), vec2(params.size)));
    result = clamp(mix(result, vec4(0), isnan(result)), -1e30, 1e30);
    if (params.brightest > 0) {
        result = vec4(clamp(result.rgb * params.pre_exposure.at[0], 0, params.brightest), 1);
    }
    store(params.target, place, result);
}
