// How much of a sun a point sees: 3x3 percentage-closer filtering, with the receiver's plane followed
// across the kernel as in Isidoro, "Shadow Mapping: GPU-based Tips and Techniques".
#ifndef GLOAM_COMMON_SUN_SHADOW_GLSL
#define GLOAM_COMMON_SUN_SHADOW_GLSL

#include "render/common/images.glsl"
#include "render/common/lights.h"
#include "render/common/surface.glsl"

/// In texels: lifts the receiver clear of its neighbours, where the surface is not a plane.
const float normal_offset = 0.75;
/// A surface that the light grazes more than this gets little of it anyway.
const float min_cosine = 0.05;
/// Of the depth range: a few steps of a float.
const float depth_rounding = 1e-6;

/// `slope` is the receiver's change of depth for each texel.
float filter_shadow(SampledImage maps, vec3 point, vec2 slope) {
    vec2 middle = floor(point.xy + 0.5); // the corner amid the 4x4 texels that are read
    vec2 past = point.xy - middle + 0.5;
    vec4 columns = vec4(1 - past.x, 1, 1, past.x);
    vec4 rows = vec4(1 - past.y, 1, 1, past.y);
    vec2 texel_size = 1 / vec2(textureSize(textures[maps.index], 0));

    float lit = 0;
    [[unroll]] for (int y = 0; y < 4; y += 2) {
        [[unroll]] for (int x = 0; x < 4; x += 2) {
            vec2 corner = middle + vec2(x - 1, y - 1);
            vec4 casters = textureGather(BILINEAR(maps), corner * texel_size);
            vec4 rise = (corner.x - point.x + vec4(-0.5, 0.5, 0.5, -0.5)) * slope.x +
                        (corner.y - point.y + vec4(0.5, 0.5, -0.5, -0.5)) * slope.y;
            // Only toward the light: where the plane falls away, it may have ended at a corner.
            vec4 weights = vec4(columns[x], columns[x + 1], columns[x + 1], columns[x]) *
                           vec4(rows[y + 1], rows[y + 1], rows[y], rows[y]);
            lit += dot(weights, step(casters, point.z + max(rise, 0)));
        }
    }
    return lit / 9;
}

/// `position` and `normal` are in the sun's eye space.
float sample_cascade(SampledImage maps, CascadeRecord cascade, vec3 position, vec3 normal) {
    vec3 point = (position + normal * (normal_offset / cascade.scale.x)) * cascade.scale + cascade.offset;
    point.xy = clamp(point.xy, cascade.limits.xy, cascade.limits.zw);
    point.z += depth_rounding;
    vec2 slope = normal.xy / max(-normal.z, min_cosine) * (cascade.scale.z / cascade.scale.x);
    return filter_shadow(maps, point, slope);
}

/// Of the places where light enters that comes out here: the sun's side of a sheet, or a ring on a body.
float scattered_visibility(SampledImage maps, CascadeRecord cascade, vec3 position, vec3 normal, Layers layers) {
    vec3 sunward_normal = normal.z > 0 ? -normal : normal;
    if (layers.thickness == 0) {
        return sample_cascade(maps, cascade, position, sunward_normal);
    }
    // Far enough toward the sun to clear the body where it is thin enough to glow.
    float rise = scatter_reach + (largest(layers.through) > 0 ? 2.5 * min(layers.thickness, 4 * scatter_reach) : 0);
    const int taps = 6;
    float sum = 0;
    for (int tap = 0; tap < taps; ++tap) {
        float angle = 2 * pi * tap / taps;
        vec2 aside = scatter_reach * (tap % 2 == 0 ? 1 : 0.5) * vec2(cos(angle), sin(angle));
        float uphill = clamp(dot(aside, normal.xy) / max(-normal.z, min_cosine), -3 * scatter_reach, 0);
        sum += sample_cascade(maps, cascade, position + vec3(aside, uphill - rise), normal);
    }
    return sum / taps;
}

/// At the surface, and then for the light that travels below it. `z` is the view depth, and `ray` leads from the eye.
vec2 sun_visibility(ShadowRecord shadow, Surface surface, vec3 position, float z, vec3 ray) {
    float end = shadow.cascade_ends.w;
    if (shadow.maps.index == 0 || z >= end) {
        return vec2(1);
    }
    CascadeRecord cascade = shadow.cascades.at[uint(dot(vec3(greaterThan(vec3(z), shadow.cascade_ends.xyz)), vec3(1)))];
    vec3 place = shadow.to_sun * position;
    vec3 normal = shadow.to_sun * surface.face_normal;
#ifdef LAYERED
    // Down the ray into the relief, and then toward the sun, back up to the triangle that the maps hold.
    const float min_relief_cosine = 0.1;
    vec3 down = shadow.to_sun * ray;
    vec3 across = down / max(-dot(down, normal), min_relief_cosine) - vec3(0, 0, 1 / max(-normal.z, min_relief_cosine));
    place += (across - normal * dot(across, normal)) * surface.layers.relief;
#endif
    vec2 visibility = vec2(sample_cascade(shadow.maps, cascade, place, normal));
#ifdef LAYERED
    if (largest(surface.layers.scatter + surface.layers.through) > 0) {
        visibility.y = scattered_visibility(shadow.maps, cascade, place, normal, surface.layers);
    }
#endif
    const float faded_share = 0.05;
    return mix(vec2(1), visibility, saturate((end - z) / (faded_share * end)));
}

#endif
