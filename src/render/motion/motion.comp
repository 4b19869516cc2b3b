#version 460
// How many pixels each point has moved since the frame before.

#include "render/motion/params.h"
PARAMS(MotionParams);

#include "render/common/hit.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec3 past_position(uint id, ivec2 pixel) {
    Triangle triangle = load_triangle(id);
    vec3 weights = find_hit(triangle.instance, corners_of(triangle), pixel).barycentrics;
    if (IS_SET(params.past_instances)) {
        PastInstance past = params.past_instances.at[candidate_of(id).instance];
        triangle.instance.axes = past.axes;
        triangle.instance.position = past.position;
        triangle.mesh.positions = past.positions;
        time_shift = -params.seconds;
    }
    return mat3(corner_position(triangle, 0), corner_position(triangle, 1), corner_position(triangle, 2)) * weights;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    vec4 past;
    if (load(params.depth, pixel).x > 0) {
        uint id = load_bits(params.ids, pixel).x;
        if (!is_in(params.instances, candidate_of(id).instance)) {
            return;
        }
        past = vec4(past_position(id, pixel), 1);
    } else if (params.takes_sky != 0) {
        past = params.view.is_orthographic != 0 ? vec4(world_position(pixel, 0), 1) : vec4(view_ray(pixel), 0);
    } else {
        return;
    }
    vec4 clip = params.past_to_clip * past;
    // What was behind the camera comes from far outside the picture.
    vec2 was = clamp(clip.xy / max(clip.w, 1e-20), -3, 3) * 0.5 + 0.5;
    store(params.motion, pixel, vec4(vec2(pixel) + 0.5 - was * vec2(params.view.size), 0, 0));
}
