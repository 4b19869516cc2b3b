// Filters one shadow map: Reeves et al., "Rendering Antialiased Shadows with Depth Maps", and Fernando,
// "Percentage-Closer Soft Shadows". The receiver's plane is followed across the kernel, as in Isidoro,
// "Shadow Mapping: GPU-based Tips and Techniques". Without SOFT_SHADOWS there is only the square kernel.
#ifndef GLOAM_COMMON_SHADOW_FILTER_GLSL
#define GLOAM_COMMON_SHADOW_FILTER_GLSL

#include "render/common/images.glsl"
#include "render/common/sampling.glsl"
#include "render/common/shadows.h"

/// A point as a map sees it. For suns and lamps alike, a plane's depth and a penumbra's width are linear in these
/// terms.
struct ShadowLookup {
    SampledImage image;
    ivec2 origin;
    int resolution;
    vec2 place; ///< In texels from the origin.
    float depth;
    vec2 slope;            ///< The receiver's change of depth for each texel.
    float texel_depth;     ///< The change of depth over a texel's length toward the light.
    float spread;          ///< From a caster's depth above the point to the radius of its penumbra, in texels.
    float widest_penumbra; ///< That the map has room for.
};

/// The 2x2 texels around a corner between them, in the order of `gathered_x` and `gathered_y`.
vec4 gather_casters(ShadowLookup at, vec2 corner) {
    vec2 size = vec2(textureSize(textures[at.image.index], 0));
    return textureGather(BILINEAR(at.image), (vec2(at.origin) + clamp(corner, 1, at.resolution - 1)) / size);
}
const vec4 gathered_x = vec4(-0.5, 0.5, 0.5, -0.5);
const vec4 gathered_y = vec4(0.5, 0.5, -0.5, -0.5);

/// The depths of the point's plane at the texels around a corner, which is `offset` from it.
vec4 plane_depths(ShadowLookup at, vec2 offset) {
    vec4 rise = dot(offset, at.slope) + gathered_x * at.slope.x + gathered_y * at.slope.y;
    // Only toward the light: where the plane falls away, it may have ended at a corner.
    return at.depth + max(rise, 0);
}

/// The depths above which the texels around a corner shade the point.
vec4 thresholds(ShadowLookup at, vec2 corner) {
    vec2 offset = corner - at.place;
    // Far from the point its surface may have curved up, or met another. What is that low cannot hide the light.
    float curving = max(abs(offset.x) + abs(offset.y) - 3, 0) * min(3 * at.texel_depth, 0.25 / max(at.spread, 1e-30));
    return plane_depths(at, offset) + curving;
}

/// Between the values of the texels around a corner, at `offset` from it.
float blend_gathered(vec4 values, vec2 offset) {
    vec2 rows = mix(values.wx, values.zy, offset.x + 0.5);
    return mix(rows.x, rows.y, offset.y + 0.5);
}

/// The lit share of a square one texel wide.
float filter_texel(ShadowLookup at) {
    vec2 corner = floor(at.place + 0.5);
    return blend_gathered(step(gather_casters(at, corner), plane_depths(at, corner - at.place)), at.place - corner);
}

/// The lit share of a square `width` texels wide. `blockers` becomes the shaded share, times (1, depth above the
/// point).
float filter_square(ShadowLookup at, int width, out vec2 blockers) {
    vec2 low = at.place - 0.5 * width;
    float lit = 0;
    blockers = vec2(0);
    for (int y = 0; y <= width; y += 2) {
        for (int x = 0; x <= width; x += 2) {
            vec2 corner = floor(low) + vec2(x + 1, y + 1);
            vec4 centers = corner.xxyy + vec4(-0.5, 0.5, -0.5, 0.5) - at.place.xxyy;
            vec4 overlaps = saturate(0.5 * (width + 1) - abs(centers));
            vec4 weights = overlaps.xyyx * overlaps.wwzz;
            vec4 casters = gather_casters(at, corner);
            vec4 open = step(casters, thresholds(at, corner));
            lit += dot(weights, open);
            weights *= 1 - open;
            blockers += vec2(dot(weights, vec4(1)), dot(weights, casters - at.depth));
        }
    }
    blockers /= width * width;
    return lit / (width * width);
}

// The loops below are not unrolled: the registers would cost more than the waits.

float filter_disc(ShadowLookup at, float radius, vec2 direction, const int taps) {
    float lit = 0;
    for (int tap = 0; tap < taps; ++tap) {
        vec2 place = at.place + direction * (radius * sqrt((tap + 0.5) / taps));
        vec2 corner = floor(place + 0.5);
        lit += blend_gathered(step(gather_casters(at, corner), thresholds(at, corner)), place - corner);
        direction = next_direction(direction);
    }
    return lit / taps;
}

/// Adds to `blockers` those found out to `reach`, and returns whether every tap found one. The taps crowd toward
/// the middle, where thin and near casters are; a caster counts for little outside its own penumbra.
bool search_blockers(ShadowLookup at, float reach, vec2 direction, const int taps, inout vec2 blockers) {
    bool is_all_blocked = true;
    for (int tap = 0; tap < taps; ++tap) {
        float radius = 1.5 + (reach - 1.5) * pow((tap + 0.75) / taps, 2.5);
        vec2 corner = floor(at.place + direction * radius + 0.5);
        vec4 casters = gather_casters(at, corner);
        vec4 blocked = 1 - step(casters, thresholds(at, corner));
        vec4 heights = (casters - at.depth) * blocked;
        vec4 nearness = min(heights * (at.spread / radius), 1);
        vec4 weights = nearness * nearness * nearness * nearness / 16;
        blockers += vec2(dot(weights, vec4(1)), dot(weights, heights));
        is_all_blocked = is_all_blocked && blocked == vec4(1);
        direction = next_direction(direction);
    }
    return is_all_blocked;
}

/// In texels: no caster farther to the side can shade the point.
float search_reach(ShadowLookup at) {
    return min((1 - at.depth) * at.spread, at.widest_penumbra);
}

/// How much of the light the point sees. `noise` is from 0 to 1.
float filter_shadow(ShadowStyle style, ShadowLookup at, float noise, const int taps) {
    vec2 blockers;
    // A constant width lets the usual case unroll.
    float sharp = style.kernel == 3 ? filter_square(at, 3, blockers) : filter_square(at, style.kernel, blockers);
#ifdef SOFT_SHADOWS
    // A disc of about this radius blurs as much as the square.
    vec2 handover = vec2(0.4, 0.7) * style.kernel;
    float reach = search_reach(at);
    if (style.is_soft == 0 || reach <= handover.x) {
        return sharp;
    }
    vec2 direction = vec2(cos(2 * pi * noise), sin(2 * pi * noise));
    bool is_umbra = search_blockers(at, max(reach, 1.5), direction, taps * 2 / 3, blockers) && sharp == 0;
    if (is_umbra || blockers.x < 1e-4) {
        return sharp;
    }
    float radius = min(blockers.y / blockers.x * at.spread, reach);
    if (radius > handover.x) {
        return mix(sharp, filter_disc(at, radius, direction, taps), smoothstep(handover.x, handover.y, radius));
    }
#endif
    return sharp;
}

#endif
