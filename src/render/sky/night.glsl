// The moon and the stars, in cd/m2 above the air. `pixel` is the angle that one spans.
#ifndef GLOAM_SKY_NIGHT_GLSL
#define GLOAM_SKY_NIGHT_GLSL

#include "render/common/math.glsl"
#include "render/sky/params.h"

vec4 random_at(ivec3 cell) {
    return unpackUnorm4x8(hash(cell.x + 1013 * cell.y + 1000003 * cell.z + 77));
}

/// From 0 to 1.
float blotches(vec3 point) {
    vec3 blend = smoothstep(0, 1, fract(point));
    float sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner) >> ivec3(0, 1, 2) & 1;
        vec3 weights = mix(1 - blend, blend, vec3(side));
        sum += weights.x * weights.y * weights.z * random_at(ivec3(floor(point)) + side).x;
    }
    return sum;
}

/// The share of a pixel that a disc covers.
float disc_cover(vec3 direction, vec3 center, float radius, float pixel) {
    return radius > 0 ? saturate(0.5 + (radius - distance(direction, center)) / min(pixel, radius)) : 0;
}

/// Dust is as bright at the rim as in the middle: the law of Lommel and Seeliger.
vec3 moon_luminance(MoonRecord moon, vec3 direction, mat3 to_stars) {
    vec3 across = (direction - moon.toward * dot(direction, moon.toward)) / moon.radius;
    float facing = sqrt(max(1 - dot(across, across), 0.01));
    vec3 normal = normalize(across - moon.toward * facing);
    float lit = saturate(dot(normal, moon.to_sun));
    // It keeps one face to the planet.
    vec3 east = normalize(cross(transpose(to_stars)[2], moon.toward));
    vec3 place = normal * mat3(east, cross(moon.toward, east), moon.toward);
    float seas = smoothstep(0.42, 0.6, 0.7 * blotches(2.3 * place + 9) + 0.3 * blotches(6 * place));
    float earthshine = 0.002 * (1 + dot(moon.toward, moon.to_sun));
    return moon.luminance * vec3(1, 0.97, 0.92) * mix(1.2, 0.55, seas) * (2 * lit / (lit + facing) + earthshine);
}

/// At most one star in each cell of a cube's faces. `direction` is among the stars, whose pole is +z.
vec3 star_luminance(vec3 direction, float pixel) {
    const float cells = 24; // from a face's middle to its edge
    const float faint_lux = 4e-9;
    vec3 size = abs(direction);
    float major = largest(size);
    vec3 on_face = vec3(equal(size, vec3(major)));
    ivec3 cell = ivec3(floor(direction / major * cells * (1 - on_face) + sign(direction) * on_face * (cells + 1)));
    vec4 random = random_at(cell);
    vec3 star =
        normalize(mix((vec3(cell) + mix(vec3(0.13), vec3(0.87), random.xyz)) / cells, sign(direction), on_face));

    // There are three times as many with each magnitude fainter; the faintest are left out, which hides the grid. Cells
    // are smaller toward a face's corners.
    uint bits = hash(packUnorm4x8(random));
    float rank = (float(bits >> 18) + 1) / (1 << 14) / (major * major * major);
    vec3 color = mix(vec3(1.25, 0.96, 0.66), vec3(0.82, 1, 1.5), random.w);
    float spread = min(0.6 * pixel, 0.04 / cells);
    // An eye resolves more than a small picture does, so there stars are let fade less than they should.
    const float eyes_spread = 0.0003;
    float point = exp(-0.5 * square(distance(direction, star) / spread)) / (2 * pi * spread * min(spread, eyes_spread));

    const vec3 galactic_pole = vec3(-0.868, -0.198, 0.456);
    float band = exp(-square(dot(direction, galactic_pole) / 0.16));
    float milky_way =
        band > 0.01 ? (band - 0.01) * square(blotches(5 * direction) + 0.6 * blotches(17 * direction)) : 0;
    return color * (faint_lux * max(pow(rank, -0.84) - 1.5, 0) * point) + luminance(night_glow) * 1.5 * milky_way;
}

#endif
