// What a lens with six blades makes of the sun. Lengths are in heights of the picture, from its middle.
#ifndef GLOAM_POST_FLARE_GLSL
#define GLOAM_POST_FLARE_GLSL

#include "render/common/math.glsl"

/// How far a point lies along the normals of the blades' three directions.
vec3 across_blades(vec2 point) {
    const vec3 angles = 0.26 + vec3(0, 1, 2) * pi / 3;
    return abs(point.x * cos(angles) + point.y * sin(angles));
}

/// From 0 to 1, with `count` random values in a whole turn.
float ray_noise(float turn, uint count) {
    float place = turn * count;
    uvec2 bits = uvec2(hash(uint(place) % count + count), hash((uint(place) + 1) % count + count));
    return mix(float(bits.x >> 8), float(bits.y >> 8), smoothstep(0, 1, fract(place))) * exp2(-24);
}

/// The blades' edges bend light into six spikes, and dust into many faint rays.
float streaks(vec2 from_sun, float pixel) {
    const float reach = 0.42;
    float radius = length(from_sun);
    if (radius >= reach) {
        return 0;
    }
    float width = 0.0012 + 0.012 * radius;
    // Where a spike is thinner than a pixel it is dimmer instead.
    float shown_width = max(width, pixel);
    vec3 aside = across_blades(vec2(from_sun.y, -from_sun.x)) / shown_width;
    float spikes = dot(exp2(-aside * aside), vec3(1, 0.7, 0.85)) * width / shown_width;
    float turn = atan(from_sun.y, from_sun.x + 1e-9) / (2 * pi) + 0.5;
    float rays = square(ray_noise(turn, 37)) * (0.4 + ray_noise(turn, 151));
    return (spikes + 0.4 * rays) * square(1 - radius / reach) * 0.0035 / square(radius + 0.025);
}

struct Ghost {
    float place; ///< On the line through the middle; the sun is at 1.
    float radius;
    vec3 color;
};

/// Reflections between the lenses show the aperture, tinted by their coatings.
vec3 ghosts(vec2 point, vec2 sun) {
    const Ghost all[] = {{0.58, 0.022, vec3(0.05, 0.035, 0.012)},  {0.33, 0.05, vec3(0.008, 0.022, 0.014)},
                         {-0.22, 0.014, vec3(0.04, 0.06, 0.07)},   {-0.45, 0.07, vec3(0.022, 0.012, 0.005)},
                         {-0.62, 0.034, vec3(0.012, 0.035, 0.02)}, {-1.05, 0.15, vec3(0.005, 0.006, 0.016)}};
    vec3 sum = vec3(0);
    [[unroll]] for (int index = 0; index < all.length(); ++index) {
        vec2 offset = (point - sun * all[index].place) / all[index].radius;
        if (dot(offset, offset) < 1.6) {
            // The blades are curved, and each colour is brought to a size of its own.
            vec3 outward = mix(largest(across_blades(offset)), length(offset), 0.3) * vec3(0.97, 1, 1.03);
            sum += all[index].color * (1 - smoothstep(0.85, 1.05, outward)) * (0.6 + 0.6 * outward * outward);
        }
    }
    return sum;
}

vec3 flare_at(FlareRecord flare, ivec2 pixel, ivec2 size) {
    vec2 point = (vec2(pixel) + 0.5 - vec2(size) / 2) / size.y;
    return flare.glare.at[0].rgb * (streaks(point - flare.sun, 1.0 / size.y) + ghosts(point, flare.sun));
}

#endif
