#version 460
// How much of a sun each point of the ground sees through the clouds, over one period of the weather.

#include "render/sky/params.h"
PARAMS(CloudShadowParams);

#include "render/sky/cloud_shape.glsl"

layout(local_size_x = ray_tile_side, local_size_y = ray_tile_side) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, ivec2(params.side))) {
        return;
    }
    vec2 ground = vec2(texel) / (params.side - 1) * weather_period;
    CloudRay ray = cloud_ray(vec3(ground.x, -params.clouds.base, ground.y), params.to_sun);
    vec2 step = vec2(0.08 + 0.02 * (ray.end - ray.start), 0);
    store(params.map, texel, vec4(cloud_transmittance(march_clouds(ray, step, 32, false, 0.95, vec3(0)))));
}
