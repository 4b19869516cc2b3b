#version 460
// The atmosphere's optical depth to space, or with MULTIPLE its light of all orders of scattering.

#include "render/sky/params.h"
PARAMS(AirTableParams);

#include "render/common/sampling.glsl"
#include "render/sky/atmosphere.glsl"

layout(local_size_x = ray_tile_side, local_size_y = ray_tile_side) in;

vec3 optical_depth(float altitude, float cosine) {
    const int steps = 96;
    float whole = distance_to_space(altitude, cosine);
    vec3 sum = vec3(0);
    for (int step = 0; step < steps; ++step) {
        float share = (step + 0.5) / steps;
        float reached = altitude_along(altitude, cosine, whole * square(share));
        sum += medium_at(params.atmosphere, reached).extinction * (2 * share * whole / steps);
    }
    return sum;
}

/// Each further order is taken to be the same share of the one before, and even in all directions.
vec3 all_orders(float altitude, float cosine) {
    const uint rays = 64;
    const int steps = 16;
    Atmosphere atmosphere = params.atmosphere;
    vec3 to_light = vec3(sqrt(saturate(1 - square(cosine))), cosine, 0);
    vec3 first = vec3(0);
    vec3 returned = vec3(0);
    for (uint ray = 0; ray < rays; ++ray) {
        // More rays near the horizon, where twilight comes from. The other half of the sphere is a mirror image.
        vec2 point = lattice_point(ray, rays, vec2(0.5, 0));
        float root = 2 * point.x - 1;
        float height = root * abs(root);
        vec3 direction = vec3(sqrt(1 - square(height)) * vec2(cos(pi * point.y), sin(pi * point.y)), height).xzy;
        float whole = distance_through_air(altitude, height);
        vec3 passed = vec3(2 * abs(root) / rays);
        for (int step = 0; step < steps; ++step) {
            float share = (step + 0.5) / steps;
            float distance = whole * square(share);
            float span = 2 * share * whole / steps;
            float reached = altitude_along(altitude, height, distance);
            Medium medium = medium_at(atmosphere, reached);
            vec3 through = exp(-medium.extinction * span);
            vec3 scattered = passed * (medium.gas + medium.haze) * step_weight(medium.extinction, span, through);
            float light_cosine = light_cosine_along(altitude, direction, distance, reached, to_light);
            first += scattered * direct_share(atmosphere, reached, light_cosine) / (4 * pi);
            returned += scattered;
            passed *= through;
        }
        if (height < horizon_cosine(altitude)) {
            float light_cosine = light_cosine_along(altitude, direction, whole, 0, to_light);
            first +=
                passed * atmosphere.ground / pi * saturate(light_cosine) * direct_share(atmosphere, 0, light_cosine);
        }
    }
    return first / (1 - min(returned, 0.95));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    vec2 place = vec2(texel) / vec2(params.size - 1);
    float altitude = air_height * square(place.y);
#ifdef MULTIPLE
    float root = 2 * place.x - 1;
    vec3 value = log(all_orders(altitude, root * abs(root)) + 1e-14);
#else
    vec3 value = optical_depth(altitude, mix(horizon_cosine(altitude), 1, square(place.x)));
#endif
    store(params.table, texel, vec4(value, 0));
}
