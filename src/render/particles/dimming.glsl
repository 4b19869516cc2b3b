#ifndef GLOAM_PARTICLES_DIMMING_GLSL
#define GLOAM_PARTICLES_DIMMING_GLSL

#include "render/common/air.glsl"
#include "render/common/fog.glsl"
#include "render/particles/surfaces.glsl"

/// Both the air and the fog in front of a point.
Veil veil_at(ivec2 pixel, float z) {
    vec3 ray = view_ray(pixel);
    Veil veil = veil_before(params.lighting.air, normalize(ray), z * length(ray));
    Haze haze = fog_before(pixel, z);
    return Veil(veil.light * haze.passed + haze.added, veil.transmittance * haze.passed);
}

ivec2 nearest_pixel(vec2 point) {
    return ivec2(clamp(point, vec2(0), vec2(params.view.size - 1)));
}

#endif
