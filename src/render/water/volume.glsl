// Where a water is. Needs `params.waters`.
#ifndef GLOAM_WATER_VOLUME_GLSL
#define GLOAM_WATER_VOLUME_GLSL

#include "render/common/math.glsl"

/// What a pixel sees of water.
struct Sighting {
    uint water;        ///< Its index plus one; 0 for none.
    bool is_submerged; ///< The pixel's ray starts in it.
    bool crosses;      ///< It goes in or out before it meets anything opaque.
    uint axis;         ///< Of the water's own space, along which it does that; 3 for the waves.
};
const uint through_waves = 3;

uint pack_sighting(Sighting sighting) {
    return sighting.water << 4 | uint(sighting.is_submerged) << 3 | uint(sighting.crosses) << 2 | sighting.axis;
}

Sighting unpack_sighting(uint bits) {
    return Sighting(bits >> 4, (bits & 8) != 0, (bits & 4) != 0, bits & 3);
}

WaterRecord water_at(uint index) {
    return params.waters.records.at[safe_index(index, params.waters.count)];
}

/// From its own space to the world.
mat3 axes_of(WaterRecord water) {
    return mat3(water.turn.x, 0, water.turn.y, 0, 1, 0, -water.turn.y, 0, water.turn.x);
}

/// Of the side that a ray crosses along this axis, at rest and toward where the ray comes from.
vec3 level_normal_of(WaterRecord water, uint axis, vec3 ray) {
    vec3 normal = axes_of(water)[min(axis, 2)];
    return axis == through_waves ? vec3(0, 1, 0) : (dot(normal, ray) < 0 ? normal : -normal);
}

/// The distances at which a ray passes the near and the far side of its box, along each axis.
mat2x3 box_crossings(WaterRecord water, vec3 origin, vec3 direction) {
    vec3 start = origin * axes_of(water);
    vec3 way = direction * axes_of(water);
    way = mix(way, vec3(1e-12), lessThan(abs(way), vec3(1e-12)));
    vec3 to_low = (water.low - start) / way;
    vec3 to_high = (water.high - start) / way;
    return mat2x3(min(to_low, to_high), max(to_low, to_high));
}

float smallest(vec3 v) {
    return -largest(-v);
}

#endif
