// How the wind moves a plant. Every vertex follows one smooth field, so leaves stay on their twigs whichever mesh
// holds them, at any level of detail. Needs `params.scene`.
#ifndef GLOAM_COMMON_SWAY_GLSL
#define GLOAM_COMMON_SWAY_GLSL

#include "render/common/records.glsl"
#include "render/common/wind.glsl"

bool sways(InstanceRecord instance) {
#ifdef NO_SWAY
    return false;
#else
    return params.scene.sway_limit > 0 && has_flag(instance, instance_sways);
#endif
}

/// No vertex within `radius` of the instance's origin moves farther. Both are in the world's metres.
float sway_reach(InstanceRecord instance, float radius) {
    return params.scene.sway_limit * (1.4 * radius * params.scene.materials.at[instance.material].factors.sway +
                                      params.scene.materials.at[instance.material].factors.flutter);
}

/// In the instance's own space, this long after the frame's moment.
vec3 sway_offset(InstanceRecord instance, vec3 position, float seconds) {
    const uint felt_gusts = 4; // the rest are smaller than a crown
    const float stiff_height = 3;
    vec3 wind =
        large_gusts_at(params.scene.wind, relative_to(instance.position, params.scene.eye), seconds, felt_gusts);
    wind = vec3(wind.x, 0, wind.z) / max(sway_wind, length(wind.xz) / params.scene.sway_limit);
    float strength = length(wind);

    // Whole numbers of swings in each period.
    float turn = (params.scene.sway_time + seconds) * (2 * pi / sway_period);
    float own = 2 * pi * fract(dot(instance.position.high.xz, vec2(0.137, 0.211)));
    vec3 arm = instance.axes * position;
    float height = max(arm.y, 0);
    vec3 trunk = wind * (0.78 + 0.22 * sin(83 * turn + own)) + vec3(wind.z, 0, -wind.x) * (0.2 * sin(59 * turn - own));
    vec3 boughs = wind * (0.6 * sin(131 * turn + own + dot(arm, vec3(0.5, 0.8, -0.4))));
    boughs.y = strength * 0.7 * sin(173 * turn + own + dot(arm, vec3(0.8, 0.3, 0.7)));
    vec3 leaves = sin(vec3(557, 709, 613) * turn + own + 5 * arm.yzx + 3 * arm.zxy) * (strength * inversesqrt(3.0));

    vec3 offset = (trunk * (height * height / (height + stiff_height)) + boughs * length(arm.xz)) *
                      params.scene.materials.at[instance.material].factors.sway +
                  leaves * params.scene.materials.at[instance.material].factors.flutter;
    // The inverse under an even scale, and never longer under any other.
    return offset * instance.axes / max(instance.stretch * instance.stretch, 1e-30);
}

#endif
