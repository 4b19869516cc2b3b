#version 460
// How much of a sun each pixel sees: 3x3 percentage-closer filtering, with the receiver's plane
// followed across the kernel as in Isidoro, "Shadow Mapping: GPU-based Tips and Techniques".

#include "render/shadows/params.h"
PARAMS(ShadowMaskParams);

#include "render/common/gbuffer.glsl"
#include "render/common/view.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

/// In texels: lifts the receiver clear of its neighbours, where the surface is not a plane.
const float normal_offset = 0.75;
/// A surface that the light grazes more than this gets little of it anyway.
const float min_cosine = 0.05;
/// Of the depth range: a few steps of a float.
const float depth_rounding = 1e-6;

/// `slope` is the receiver's change of depth for each texel.
float filter_shadow(vec3 point, vec2 slope) {
    vec2 middle = floor(point.xy + 0.5); // the corner amid the 4x4 texels that are read
    vec2 past = point.xy - middle + 0.5;
    vec4 columns = vec4(1 - past.x, 1, 1, past.x);
    vec4 rows = vec4(1 - past.y, 1, 1, past.y);
    vec2 texel_size = 1 / vec2(textureSize(textures[params.maps.index], 0));

    float lit = 0;
    [[unroll]] for (int y = 0; y < 4; y += 2) {
        [[unroll]] for (int x = 0; x < 4; x += 2) {
            vec2 corner = middle + vec2(x - 1, y - 1);
            vec4 casters = textureGather(BILINEAR(params.maps), corner * texel_size);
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

float sun_visibility(ivec2 pixel, float z) {
    uint index = uint(dot(vec3(greaterThan(vec3(z), params.cascade_ends.xyz)), vec3(1)));
    CascadeRecord cascade = params.cascades.at[index];
    vec3 normal = params.to_sun * unpack_direction(load_bits(params.gbuffer.face_normal, pixel).x);
    vec3 position = params.to_sun * world_position(pixel, z) + normal * (normal_offset / cascade.scale.x);

    vec3 point = position * cascade.scale + cascade.offset;
    point.xy = clamp(point.xy, cascade.limits.xy, cascade.limits.zw);
    point.z += depth_rounding;
    vec2 slope = normal.xy / max(-normal.z, min_cosine) * (cascade.scale.z / cascade.scale.x);
    return filter_shadow(point, slope);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    float depth = load(params.gbuffer.depth, pixel).x;
    float z = linear_depth(depth);
    float end = params.cascade_ends.w;
    float visibility = 1;
    if (depth > 0 && z < end) {
        visibility = mix(sun_visibility(pixel, z), 1, saturate((z - params.fade_start) / (end - params.fade_start)));
    }
    store(params.mask, pixel, vec4(visibility));
}
