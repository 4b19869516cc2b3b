// Aerial perspective.
#ifndef GLOAM_COMMON_AIR_GLSL
#define GLOAM_COMMON_AIR_GLSL

#include "render/common/sky.glsl"

/// What lies behind it is multiplied by the transmittance, and then gains the light.
struct Veil {
    vec3 light;
    vec3 transmittance;
};

float air_slice_distance(float slice) {
    float share = slice / (air_slices - 1);
    return air_reach * share * share * share;
}

/// All the air within so many metres.
Veil veil_within(AirRecord air, vec3 direction, float distance) {
    float slice = min(floor(pow(distance / air_reach, 1.0 / 3) * (air_slices - 1)), air_slices - 2);
    float near = air_slice_distance(slice);
    float farther = saturate((distance - near) / (air_slice_distance(slice + 1) - near));
    vec2 size = vec2(textureSize(textures[air.light.index], 0)) / vec2(1, air_slices);
    vec2 first = ((dome_place(direction) * (size - 1) + 0.5) / size + vec2(0, slice)) / vec2(1, air_slices);
    vec2 second = first + vec2(0, 1.0 / air_slices);
    return Veil(
        mix(textureLod(BILINEAR(air.light), first, 0).rgb, textureLod(BILINEAR(air.light), second, 0).rgb, farther) *
            air.unit,
        mix(textureLod(BILINEAR(air.transmittance), first, 0).rgb,
            textureLod(BILINEAR(air.transmittance), second, 0).rgb, farther));
}

bool is_veiled(AirRecord air, float distance) {
    return air.light.index != 0 && air.strength > 0 && distance > air_start;
}

/// The air that shows in front of a surface.
Veil veil_before(AirRecord air, vec3 direction, float distance) {
    if (!is_veiled(air, distance)) {
        return Veil(vec3(0), vec3(1));
    }
    return veil_within(air, direction, (distance - air_start) * air.strength);
}

#endif
