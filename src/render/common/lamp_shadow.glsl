// How much of a point or spot light a point sees. Needs `params.view`.
#ifndef GLOAM_COMMON_LAMP_SHADOW_GLSL
#define GLOAM_COMMON_LAMP_SHADOW_GLSL

#include "render/common/contact_shadow.glsl"
#include "render/common/shadow_filter.glsl"

uint face_toward(vec3 direction) {
    vec3 size = abs(direction);
    uvec3 faces = mix(uvec3(2, 4, 5), uvec3(1, 3, 0), greaterThan(direction, vec3(0)));
    uint aside = size.x >= size.y ? faces.x : faces.y;
    return size.z >= max(size.x, size.y) ? faces.z : aside;
}

/// From the lamp's eye space to a face's, as `face_axes` has it. It selects by masks, which keeps it free of branches.
vec3 turn_to_face(uint face, vec3 v) {
    uint bit = 1U << face;
    vec3 turned = mix(mix(v, v.yzx, bvec3((bit & 0x06) != 0)), v.zxy, bvec3((bit & 0x18) != 0));
    float side = (bit & 0x34) != 0 ? -1 : 1;
    return turned * vec3(side, 1, side);
}

/// `from_lamp` and `normal` are in the face's eye space.
ShadowLookup look_up_face(SampledImage atlas, LampRecord lamp, uint origin, vec3 from_lamp, vec3 normal) {
    const float depth_rounding = 1e-5;
    float distance = max(from_lamp.z, lamp.near);
    float depth = lamp.near / distance;
    float height = max(-dot(normal, from_lamp), min_cosine * distance); // of the lamp over the receiver's plane
    float share = facing_share(-dot(normal, from_lamp) * inversesqrt(dot(from_lamp, from_lamp)));
    return ShadowLookup(atlas, ivec2(origin & 0xFFFF, origin >> 16), lamp.resolution,
                        from_lamp.xy * (lamp.focal_length / distance) + 0.5 * lamp.resolution,
                        depth * (1 + depth_rounding), -normal.xy * (share * lamp.near / (height * lamp.focal_length)),
                        share * depth / lamp.focal_length, lamp.radius * lamp.focal_length / lamp.near,
                        lamp.widest_penumbra);
}

/// At the surface, and then for the light that travels below it. With a `detail` of 0 it is hard, with
/// no contact shadow.
vec2 lamp_visibility(ShadowStyle style, SampledImage atlas, READS(LampRecord) lamps, uint index, vec3 lamp_position,
                     Receiver receiver, Layers layers, float detail) {
    LampRecord lamp = lamps.at[index];
    vec3 from_lamp = lamp.to_lamp * (receiver.position - lamp_position);
    uint face = lamp.face_count > 1 ? face_toward(from_lamp) : 0;
    uint origin = lamps.at[index].origins[face];
    if (origin == no_face) {
        return vec2(1);
    }
    float distance = length(from_lamp);
    vec3 to_light = (lamp_position - receiver.position) / max(distance, 1e-20);
    float texel = turn_to_face(face, from_lamp).z / lamp.focal_length;
#define LOOK_UP(normal, shift)                                                                                         \
    look_up_face(atlas, lamp, origin,                                                                                  \
                 turn_to_face(face, lamp.to_lamp*(lifted_position(receiver, layers, normal, to_light, texel) +         \
                                                  (shift) - lamp_position)),                                           \
                 turn_to_face(face, lamp.to_lamp*(normal)))

    ShadowLookup at = LOOK_UP(receiver.normal, vec3(0));
    vec2 visibility = vec2(detail > 0 ? filter_shadow(style, at, receiver.noise, 15) : filter_texel(at));
#if defined(LAYERED) && !defined(DEFERS_DETAIL)
    if (scatters(layers)) {
        vec2 unused;
        bool is_sheet = layers.thickness == 0;
        vec3 normal = is_sheet ? faceforward(receiver.normal, -to_light, receiver.normal) : receiver.normal;
        visibility.y = filter_square(
            LOOK_UP(normal, to_light * (is_sheet ? 0 : min(scatter_rise(layers), distance / 2))), 3, unused);
    }
#endif
#undef LOOK_UP
    if (visibility.x > 0 && detail > 0) {
        float limit = distance * min(0.5, texel / max(2 * lamp.radius, 1e-20));
        visibility.x *= mix(1, contact_visibility(style, receiver, to_light, texel, limit), detail);
    }
    return visibility;
}

#endif
