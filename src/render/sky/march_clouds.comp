#version 460
// The clouds in the picture, or with DOME the whole sky with its clouds.

#include "render/sky/params.h"
PARAMS(MarchCloudsParams);

#include "render/common/sampling.glsl"
#include "render/sky/cloud_light.glsl"
#include "render/sky/cloud_texels.glsl"

layout(local_size_x = ray_tile_side, local_size_y = ray_tile_side) in;

/// The farthest of the texel's pixels.
float least_depth(ivec2 texel) {
    float depth = 1;
    for (int index = 0; index < params.scale * params.scale; ++index) {
        ivec2 pixel = texel * params.scale + ivec2(index % params.scale, index / params.scale);
        depth = min(depth, load(params.source, min(pixel, params.view.size - 1)).x);
    }
    return depth;
}

vec3 clear_luminance(vec3 direction) {
    SkyRecord sky = params.sky.record;
    sky.backdrop = sky.panorama[0]; // without its sun
    return sky_luminance(sky, direction, 2 * pi / params.size.x) / params.sky.unit;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
#ifdef DOME
    vec3 direction = dome_direction(vec2(texel) / vec2(params.size - 1));
    vec2 noise = shift_at(ivec3(texel.x % (params.size.x - 1), texel.y, params.frame));
    float end = sky_distance;
#else
    vec3 ahead = texel_ray(texel, params.scale);
    vec3 direction = normalize(ahead);
    vec2 noise = shift_at(ivec3(texel, params.frame));
    float end = distance_in_km(least_depth(texel), ahead);
#endif
    float km = params.clouds.thickness / 1000;
    CloudRay ray = cloud_ray(params.clouds.eye, direction);
    ray.end = min(ray.end, end / km);
    vec4 seen = vec4(0, 0, 0, 1);
    float middle = 0;
    if (ray.start < ray.end) {
        seen = see_clouds(ray, params.coarseness, noise, middle);
    }
#ifdef DOME
    vec3 color = min(clear_luminance(direction) * seen.a + seen.rgb, 6e4);
    vec3 past = load(params.source, texel).rgb;
    if (params.renewal < 1 && all(lessThan(past, vec3(65000)))) {
        color = mix(past, color, params.renewal);
    }
    store(params.color, texel, vec4(color, 0));
#else
    store(params.color, texel, seen);
    store(params.reach, texel, vec4(middle * km, ray.start < ray.end ? end : 0, 0, 0));
#endif
}
