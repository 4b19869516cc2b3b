// How much of a light a point in the air sees. It has no surface to shade by mistake, so lookups err toward the dark.
#ifndef GLOAM_COMMON_AIR_LIGHT_GLSL
#define GLOAM_COMMON_AIR_LIGHT_GLSL

#include "render/common/fog.glsl"

/// In texels, away from the light: keeps it from the air just within a corner.
const float air_bias = 2;

float lit_share(ShadowLookup at) {
    vec2 corner = floor(at.place + 0.5);
    vec2 past = at.place - corner + 0.5;
    vec4 weights = vec4(1 - past.x, past.xx, 1 - past.x) * vec4(past.yy, 1 - past.yy);
    vec4 casters = gather_casters(at, corner);
    // Where a map holds no caster its depth is 0, and air may lie farther than that.
    float depth = max(at.depth - air_bias * at.texel_depth, 0);
    // Blending the depths finds a flat wall exactly, however steeply the light meets it.
    return dot(weights, casters) > depth ? 0 : dot(weights, step(casters, vec4(depth)));
}

float air_sees_sun(ShadowRecord shadow, vec3 position, float z) {
    uint index = uint(dot(vec3(greaterThan(vec3(min(z, shadow.cascade_ends.w)), shadow.cascade_ends.xyz)), vec3(1)));
    CascadeRecord cascade = shadow.cascades.at[index];
    vec3 point = shadow.to_sun * position * cascade.scale + cascade.offset;
    if (z >= shadow.cascade_ends.w || point.xy != clamp(point.xy, 0, shadow.resolution)) {
        return 1;
    }
    return lit_share(ShadowLookup(shadow.maps, cascade.origin, shadow.resolution, point.xy, point.z, vec2(0),
                                  -cascade.scale.z / cascade.scale.x, 0, 0));
}

/// `lamp` is as `lamp_of` gives it.
float air_sees_lamp(uint lamp, vec3 lamp_position, vec3 position) {
#ifdef TRACED_LAMPS
    if (lamp == traced_lamp) {
        uint cascade = cascade_at(position);
        return float(sees_lamp(cascade, position, lamp_position - position, lamp_fitting(cascade, lamp_position)));
    }
#endif
#ifdef LAMP_SHADOWS
    if (lamp != 0) {
        uint index = lamp == traced_lamp ? 0 : max(lamp, 1) - 1;
        LampRecord record = params.lighting.lamps.at[index];
        vec3 from_lamp = record.to_lamp * (position - lamp_position);
        uint face = record.face_count > 1 ? face_toward(from_lamp) : 0;
        uint origin = params.lighting.lamps.at[index].origins[face];
        if (origin != no_face) {
            return lit_share(
                look_up_face(params.lighting.lamp_atlas, record, origin, turn_to_face(face, from_lamp), vec3(0)));
        }
    }
#endif
    return 1;
}

/// Probes end just outside the scene. The air beyond takes the nearest, to which this moves `position`, and with
/// distance the share of the open sky that it returns.
float openness_at(inout vec3 position) {
    vec3 in_scene = clamp(position, VOXELS.low, VOXELS.high);
    float margin = VOXELS.cascades[min(cascade_at(in_scene), VOXELS.cascade_count - 1)].voxel;
    vec3 nearest = clamp(position, VOXELS.low - margin, VOXELS.high + margin);
    float beyond = 4 * distance(position, nearest) / (distance(VOXELS.low, VOXELS.high) + margin);
    position = nearest;
    return saturate(max(beyond, 1 - (depth_in_window(VOXELS.cascade_count - 1, nearest) - 1.5) / 4));
}

#endif
