#version 460
// The weather, which says where clouds stand, or with BILLOWS the cube of noise that shapes them. Both repeat.

#include "render/sky/params.h"
PARAMS(CloudNoiseParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"

layout(local_size_x = ray_tile_side, local_size_y = ray_tile_side) in;

vec3 random_in(ivec3 cell, int period) {
    uvec3 wrapped = uvec3(cell + period) % period;
    uint bits = hash(wrapped.x + 256 * (wrapped.y + 256 * (wrapped.z + 256 * period)) + params.seed * 0x9E3779B9);
    return vec3(uvec3(bits) >> uvec3(0, 10, 20) & 1023) / 1023;
}

/// Round heaps with creases between them: Worley's distance, squared. It is about 0 on average. `depth` is 0 in a
/// plane.
float heaps(vec3 place, int period, int depth) {
    vec3 point = place * period;
    ivec3 own = ivec3(floor(point));
    float nearest = 1;
    for (int z = -depth; z <= depth; ++z) {
        for (int index = 0; index < 9; ++index) {
            ivec3 cell = own + ivec3(index % 3 - 1, index / 3 - 1, z);
            vec3 offset = (vec3(cell) + random_in(cell, period) - point) * vec3(1, 1, depth);
            nearest = min(nearest, dot(offset, offset));
        }
    }
    return (depth == 0 ? 0.214 : 0.298) - nearest;
}

/// Smooth, and about 0 on average: Perlin's gradient noise in a plane.
float swells(vec2 place, int period) {
    vec2 point = place * period;
    vec2 blend = smoothstep(0, 1, fract(point));
    float sum = 0;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 side = ivec2(corner & 1, corner >> 1);
        vec2 weights = mix(1 - blend, blend, vec2(side));
        vec2 slope = random_in(ivec3(ivec2(point) + side, 1), period).xy * 2 - 1;
        sum += weights.x * weights.y * dot(slope, fract(point) - side);
    }
    return sum;
}

float billows(vec3 place) {
    return 0.62 + 0.85 * (0.62 * heaps(place, 4, 1) + 0.34 * heaps(place, 9, 1) + 0.16 * heaps(place, 17, 1));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, ivec2(params.side))) {
        return;
    }
#ifdef BILLOWS
    ivec2 slice = texel / int(billow_side + 1);
    vec3 place = vec3(texel % (billow_side + 1), slice.y * billow_slices_across + slice.x) / billow_side;
    store(params.image, texel, vec4(billows(place), billows(place + vec3(0, 0, 1.0 / billow_side)), 0, 0));
#else
    vec2 place = vec2(texel) / (params.side - 1);
    // Single clouds, their turrets, and the fields that they gather in. Together they have a deviation of about 1.
    float weather = 3.9 * heaps(vec3(place, 0), 13, 0) + 2.1 * heaps(vec3(place, 0), 31, 0) + 1.9 * swells(place, 6) +
                    2.0 * swells(place, 17);
    float vigour = saturate(0.5 + 1.3 * swells(place, 9));
    store(params.image, texel, vec4(weather, vigour, 0, 0));
#endif
}
