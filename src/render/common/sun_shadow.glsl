// How much of a sun a point sees. Needs `params.view`.
#ifndef GLOAM_COMMON_SUN_SHADOW_GLSL
#define GLOAM_COMMON_SUN_SHADOW_GLSL

#include "render/common/contact_shadow.glsl"
#include "render/common/shadow_filter.glsl"

vec3 toward_sun(ShadowRecord shadow) {
    return -transpose(shadow.to_sun)[2];
}

uint cascade_of(ShadowRecord shadow, float z) {
    return uint(dot(vec3(greaterThan(vec3(z), shadow.cascade_ends.xyz)), vec3(1)));
}

ShadowLookup look_up_cascade(ShadowRecord shadow, CascadeRecord cascade, Receiver receiver, Layers layers,
                             vec3 normal) {
    const float depth_rounding = 1e-6; // of the whole range: a few steps of a float
    vec3 position = lifted_position(receiver, layers, normal, toward_sun(shadow), 1 / cascade.scale.x);
    vec3 point = shadow.to_sun * position * cascade.scale + cascade.offset;
    vec3 facing = shadow.to_sun * normal;
    float texel_depth = -cascade.scale.z / cascade.scale.x;
    float leeway = texel_depth * facing_share(-facing.z);
    return ShadowLookup(shadow.maps, cascade.origin, shadow.resolution, point.xy, point.z + depth_rounding,
                        -facing.xy / max(-facing.z, min_cosine) * leeway, leeway, shadow.penumbra_slope / texel_depth,
                        shadow.resolution * widest_sun_penumbra);
}

/// Of the places where light enters that comes out here: the sun's side of a sheet, or a ring on a body.
float scattered_sun(ShadowRecord shadow, CascadeRecord cascade, Receiver receiver, Layers layers) {
    vec2 unused;
    if (layers.thickness == 0) {
        vec3 sunward = faceforward(receiver.normal, -toward_sun(shadow), receiver.normal);
        return filter_square(look_up_cascade(shadow, cascade, receiver, layers, sunward), 3, unused);
    }
    const int taps = 6;
    ShadowLookup middle = look_up_cascade(shadow, cascade, receiver, layers, receiver.normal);
    float sum = 0;
    for (int tap = 0; tap < taps; ++tap) {
        float angle = 2 * pi * tap / taps;
        vec2 aside = scatter_reach * cascade.scale.x * (tap % 2 == 0 ? 1 : 0.5) * vec2(cos(angle), sin(angle));
        ShadowLookup at = middle;
        at.place += aside;
        at.depth += clamp(dot(aside, at.slope), 0, -3 * scatter_reach * cascade.scale.z) -
                    scatter_rise(layers) * cascade.scale.z;
        sum += filter_square(at, 3, unused);
    }
    return sum / taps;
}

/// At the surface, and then for the light that travels below it.
vec2 sun_visibility(ShadowStyle style, ShadowRecord shadow, Receiver receiver, Layers layers) {
    float last_end = shadow.cascade_ends.w;
    if (shadow.maps.index == 0 || receiver.z >= last_end) {
        return vec2(1);
    }
    uint first = cascade_of(shadow, receiver.z);
    float end = shadow.cascade_ends[first];
    float start = first > 0 ? shadow.cascade_ends[max(first, 1) - 1] : 0;
    float handed_on = end < last_end ? saturate(1 - (end - receiver.z) / max(shadow.blend * (end - start), 1e-30)) : 0;

    vec2 visibility = vec2(0);
    float texel = 0;
    uint count = handed_on > 0 ? 2 : 1;
    for (uint later = 0; later < count; ++later) {
        CascadeRecord cascade = shadow.cascades.at[first + safe_index(later, count)];
        vec2 seen = vec2(filter_shadow(style, look_up_cascade(shadow, cascade, receiver, layers, receiver.normal),
                                       receiver.noise, 24));
#ifdef LAYERED
        if (scatters(layers)) {
            seen.y = scattered_sun(shadow, cascade, receiver, layers);
        }
#endif
        visibility = mix(visibility, seen, later == 0 ? 1 : handed_on);
        texel = mix(texel, 1 / cascade.scale.x, later == 0 ? 1 : handed_on);
    }
    if (visibility.x > 0) {
        // Beyond this a penumbra is wider than a texel, and a hard edge would be wrong.
        float limit = texel / max(2 * shadow.penumbra_slope, 1e-9);
        visibility.x *= contact_visibility(style, receiver, toward_sun(shadow), texel, limit);
    }
    const float faded_share = 0.05;
    return mix(vec2(1), visibility, saturate((last_end - receiver.z) / (faded_share * last_end)));
}

#endif
