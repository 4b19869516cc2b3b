#version 460
// How many pixels each point has moved since the frame before.

#include "render/motion/params.h"
PARAMS(MotionParams);

#include "render/common/hit.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

const float sky_distance = 1e19;

bool may_have_moved(uint id) {
#if defined(HAS_VERTEX) || defined(GRASS)
    return true;
#else
    if (params.scene.sway_limit > 0 && sways(params.scene.instances.at[candidate_of(id).instance])) {
        return true;
    }
    if (!IS_SET(params.past_instances)) {
        return false;
    }
    uint index = candidate_of(id).instance;
    InstanceRecord instance = params.scene.instances.at[index];
    PastInstance past = params.past_instances.at[index];
    return past.axes != instance.axes || past.position != instance.position ||
           (IS_SET(past.positions) && uint64_t(past.positions) != uint64_t(instance.mesh.at[0].positions));
#endif
}

vec3 past_position(uint id, ivec2 pixel) {
    Triangle triangle = load_triangle(id);
    vec3 weights = find_hit(triangle.instance, corners_of(triangle), pixel).barycentrics;
    if (IS_SET(params.past_instances)) {
        PastInstance past = params.past_instances.at[candidate_of(id).instance];
        triangle.instance.axes = past.axes;
        triangle.instance.position = past.position;
#ifndef GENERATED
        triangle.mesh.positions = past.positions;
#endif
    }
    time_shift = -params.seconds;
    return mat3(corner_position(triangle, 0), corner_position(triangle, 1), corner_position(triangle, 2)) * weights;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    float depth = load(params.depth, pixel).x;
    vec2 distances = vec2(sky_distance);
    vec4 past;
    float nearest = load(params.nearest, pixel).x;
    if (nearest > depth) {
        past = vec4(world_position(pixel, linear_depth(nearest)), 1);
        distances = vec2(dot(params.past_plane, past), linear_depth(nearest));
    } else if (depth > 0) {
        uint id = load_bits(params.ids, pixel).x;
        if (params.takes_all == 0 && !is_in(params.instances, candidate_of(id).instance)) {
            return;
        }
        float z = linear_depth(depth);
        past = vec4(may_have_moved(id) ? past_position(id, pixel) : world_position(pixel, z), 1);
        distances = vec2(dot(params.past_plane, past), z);
    } else if (params.takes_sky != 0) {
        past = params.view.is_orthographic != 0 ? vec4(world_position(pixel, 0), 1) : vec4(view_ray(pixel), 0);
    } else {
        return;
    }
    vec4 clip = params.past_to_clip * past;
    // What was behind the camera comes from far outside the picture.
    vec2 was = clamp(clip.xy / max(clip.w, 1e-20), -3, 3) * 0.5 + 0.5;
    store(params.motion, pixel, vec4(vec2(pixel) + 0.5 - was * vec2(params.view.size), log2(max(distances, 1e-9))));
}
