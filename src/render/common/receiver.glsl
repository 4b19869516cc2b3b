// A point that shadows fall on. Needs `params.view`.
#ifndef GLOAM_COMMON_RECEIVER_GLSL
#define GLOAM_COMMON_RECEIVER_GLSL

#include "render/common/shadows.h"
#include "render/common/surface.glsl"
#include "render/common/view.glsl"

/// A surface that the light grazes more than this gets little of it anyway.
const float min_cosine = 0.05;

struct Receiver {
    ivec2 pixel_place;
    vec3 position;
    vec3 normal; ///< Of its triangle.
    vec3 ray;    ///< From the eye.
    float z;
    float pixel;     ///< The width of one, here.
    float clearance; ///< How far the surface may lie from where the picture has it.
    float bulge;
    float noise;
    bool is_in_depth; ///< The depth image holds it.
};

Receiver make_receiver(ShadowStyle style, Surface surface, ivec2 pixel, float z, bool is_in_depth) {
    const float snapping = 0.02; // in pixels
    float width = params.view.pixel_scale.y * (params.view.is_orthographic != 0 ? 1 : z);
    // Roberts's sequence of the plastic number: neighbours differ as much as they can.
    float noise = fract(dot(vec2(pixel & 255), vec2(0.7548777, 0.5698403)) + style.phase);
    return Receiver(pixel, world_position(pixel, z), surface.face_normal, normalize(view_ray(pixel)), z, width,
                    width * (snapping + (surface.is_simplified ? style.lod_error : 0)), surface.bulge, noise,
                    is_in_depth);
}

/// Where to look its shadow up, in a map whose texels are this wide here. `normal` is on the side that is lit.
vec3 lifted_position(Receiver receiver, Layers layers, vec3 normal, vec3 to_light, float texel) {
    // In texels: clears its neighbours where the surface is not a plane, and the map's own level of detail.
    const float normal_offset = 0.75;
    float cosine = dot(normal, to_light);
    // A facet that turns from the light would be dark where the smooth surface is not: Hanika, "Hacking the
    // Shadow Terminator".
    float lift = normal_offset * texel + receiver.clearance +
                 min(receiver.bulge, most_bulge * texel) * saturate(1 - 10 * cosine);
    vec3 position = receiver.position + normal * lift;
#ifdef LAYERED
    // Down the ray into the relief, and then toward the light, back up to the triangle that the maps hold.
    const float min_relief_cosine = 1 / most_relief_slant;
    vec3 across =
        receiver.ray / max(-dot(receiver.ray, normal), min_relief_cosine) + to_light / max(cosine, min_relief_cosine);
    position += (across - normal * dot(across, normal)) * layers.relief;
#endif
    return position;
}

/// How far a filter may follow the surface toward the light. On the dark side of a wall that would lead through it.
float facing_share(float cosine) {
    return saturate(1 + 4 * cosine);
}

bool scatters(Layers layers) {
    return largest(layers.scatter + layers.through) > 0;
}

/// Far enough toward the light to clear a body where it is thin enough to glow.
float scatter_rise(Layers layers) {
    return scatter_reach + (largest(layers.through) > 0 ? 2.5 * min(layers.thickness, 4 * scatter_reach) : 0);
}

#endif
