// Shadows of what is too small for a shadow map, from a short march through the depth image. Needs `params.view`.
#ifndef GLOAM_COMMON_CONTACT_SHADOW_GLSL
#define GLOAM_COMMON_CONTACT_SHADOW_GLSL

#include "render/common/receiver.glsl"
#include "render/common/records.glsl"

bool casts_shadows(ShadowStyle style, vec2 point) {
    uint id = load_bits(style.ids, ivec2(point)).x;
    return (style.instances.at[style.candidates.at[id >> triangle_bits].instance].flags & instance_casts_shadows) != 0;
}

/// `texel` is the width of the light's shadow map here. Nothing beyond `limit` metres counts.
float contact_visibility(ShadowStyle style, Receiver receiver, vec3 to_light, float texel, float limit) {
    const int steps = 10;
    // A map that is finer than the picture misses nothing, and a grazing light would find each facet.
    float strength =
        saturate(2 * texel / receiver.pixel - 1) * saturate(dot(receiver.normal, to_light) / min_cosine - 1);
    if (style.depth.index == 0 || !receiver.is_in_depth || strength == 0) {
        return 1;
    }
    float stride = min(texel, limit / steps);
    float thickness = 2 * stride + receiver.pixel;
    vec4 clip = params.view.to_clip * vec4(receiver.position + receiver.normal * (0.25 * receiver.pixel), 1);
    vec4 advance = params.view.to_clip * vec4(to_light * stride, 0);
    vec2 size = vec2(params.view.size);
    [[dont_unroll]] for (int step = 0; step < steps; ++step) {
        clip += advance;
        vec3 place = clip.xyz / clip.w;
        vec2 point = (place.xy * 0.5 + 0.5) * size;
        if (!(clip.w > 0) || point != clamp(point, vec2(0.5), size - 0.5)) {
            break;
        }
        vec2 corner = floor(point + 0.5);
        vec2 past = point - corner + 0.5;
        vec4 depths = textureGather(BILINEAR(style.depth), corner / size);
        // The blend is exact on a plane, and the nearest pixel right at an outline. Both must hide the ray.
        vec2 rows = mix(depths.wx, depths.zy, past.x);
        vec2 nearest_rows = past.x < 0.5 ? depths.wx : depths.zy;
        float nearest = past.y < 0.5 ? nearest_rows.x : nearest_rows.y;
        if (min(mix(rows.x, rows.y, past.y), nearest) > place.z &&
            linear_depth(place.z) - linear_depth(nearest) < thickness && casts_shadows(style, point)) {
            return 1 - strength * saturate(2 - 2.0 * step / steps);
        }
    }
    return 1;
}

#endif
