#ifndef GLOAM_COMMON_AMBIENCE_GLSL
#define GLOAM_COMMON_AMBIENCE_GLSL

#include "render/common/sky.glsl"

/// The light that reaches a surface from all around.
struct Ambience {
    vec3 diffuse;  ///< The luminance of matte white.
    vec3 specular; ///< What a rough lobe sees, apart from the sky.
    float sky;     ///< The share of the sky that is in sight.
};

uvec4 pack_ambience(Ambience ambience) {
    return uvec4(pack_light(ambience.diffuse), pack_light(ambience.specular), floatBitsToUint(ambience.sky), 0);
}

Ambience unpack_ambience(uvec4 bits) {
    return Ambience(unpack_light(bits.x), unpack_light(bits.y), uintBitsToFloat(bits.z));
}

/// A rough surface's lobe leans from the mirror direction toward the normal.
vec3 lobe_direction(vec3 to_eye, vec3 normal, float roughness) {
    return normalize_or(mix(reflect(-to_eye, normal), normal, square(roughness)), normal);
}

#endif
