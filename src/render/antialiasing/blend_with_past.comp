#version 460
// Temporal anti-aliasing and upsampling, as in Yang et al., "A Survey of Temporal Antialiasing Techniques". A pixel's
// past is dropped if it showed another surface, and otherwise held within the colours that are around it now.

#include "render/antialiasing/params.h"
PARAMS(BlendWithPastParams);

#include "render/antialiasing/history.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

/// A sample's weight halves this many times for each square pixel of its distance. At rest that is about a box. It is
/// narrower in motion, which blurs, and wider where there is little past to fill the gaps.
const float resting_falloff = 6.5;
const float moving_falloff = 11;
const float lone_falloff = 4;
/// The most weight that the past may have: at rest, in motion, where it blurs, and where it disagrees with the present.
const float resting_weight = 14;
const float moving_weight = 4;
const float doubted_weight = 2.5;
/// Distances whose log2 differ by less may be of one surface.
const float same_surface = 0.03;
/// In pixels a frame.
const float same_motion = 0.1;
const float thin_frames = 14;

/// The samples under the tile: a squeezed colour, and log2 of the distance that its point had a frame ago.
const int span = int(tile_side) + 3;
shared vec4 samples[span * span];
ivec2 first_sample;

ivec2 nearest_sample(ivec2 pixel) {
    return ivec2(floor((vec2(pixel) + 0.5) * params.scale - params.jitter));
}

vec4 motion_at(SampledImage image, ivec2 at) {
    return load(image, clamp(at, ivec2(0), params.drawn.size - 1));
}

void load_samples() {
    first_sample = nearest_sample(ivec2(gl_WorkGroupID.xy * tile_side)) - 1;
    for (int index = int(gl_LocalInvocationIndex); index < span * span; index += int(tile_side * tile_side)) {
        ivec2 at = first_sample + ivec2(index % span, index / span);
        samples[index] = vec4(squeeze(load_exposed(params.drawn, at)), motion_at(params.motion, at).z);
    }
    barrier();
}

vec4 sample_at(ivec2 at) {
    return samples[(at.y - first_sample.y) * span + at.x - first_sample.x];
}

/// The nine samples around a pixel.
struct Neighbours {
    vec3 mean;
    vec3 deviation;
    vec4 low;
    vec4 high;
    ivec2 closest; ///< To the camera.
};

Neighbours survey(ivec2 center) {
    vec4 middle = sample_at(center);
    Neighbours around = Neighbours(vec3(0), vec3(0), middle, middle, center);
    [[unroll]] for (int index = 0; index < 9; ++index) {
        ivec2 tap = ivec2(index % 3, index / 3);
        vec4 one = sample_at(center + tap - 1);
        around.mean += one.xyz / 9;
        around.deviation += one.xyz * one.xyz / 9;
        around.closest = one.w < around.low.w ? center + tap - 1 : around.closest;
        around.low = min(around.low, one);
        around.high = max(around.high, one);
    }
    around.deviation = sqrt(max(around.deviation - around.mean * around.mean, 0));
    return around;
}

/// The nine samples under a bell, and their total weight. The middle one is `offset` from the pixel.
vec4 weighted_sum(ivec2 center, vec2 offset, float falloff) {
    mat3x2 weights;
    [[unroll]] for (int index = 0; index < 3; ++index) {
        vec2 away = offset + (index - 1);
        weights[index] = exp2(-falloff * away * away);
    }
    vec4 sum = vec4(0);
    [[unroll]] for (int index = 0; index < 9; ++index) {
        ivec2 tap = ivec2(index % 3, index / 3);
        sum += vec4(sample_at(center + tap - 1).xyz, 1) * (weights[tap.x].x * weights[tap.y].y);
    }
    return sum;
}

/// `was` is in drawn pixels.
bool showed_another_surface(Neighbours around, vec2 was, vec2 motion) {
    vec2 corner = floor(was + 0.5);
    vec4 distances = textureGather(BILINEAR(params.past_motion), corner / vec2(params.drawn.size), 3);
    bvec4 is_nearer = lessThan(distances, vec4(around.low.w - same_surface));
    if (all(is_nearer) || all(greaterThan(distances, vec4(around.high.w + same_surface)))) {
        return true;
    }
    if (!any(is_nearer)) {
        return false;
    }
    // Part of the pixel was covered. At an outline that keeps still, jitter does that too.
    bool is_lower = is_nearer.x || is_nearer.y;
    ivec2 cover = ivec2(corner) - ivec2(is_lower ? is_nearer.x : is_nearer.w, !is_lower);
    return distance(motion_at(params.past_motion, cover).xy, motion) > same_motion;
}

/// Whether the sample hit a wire or a gap that keeps still before its ground. `behind` is then that ground's
/// brightness.
bool is_thin(ivec2 center, inout float behind) {
    float own = sample_at(center).w;
    [[unroll]] for (int axis = 0; axis < 2; ++axis) {
        ivec2 step = ivec2(1 - axis, axis);
        vec2 rises = vec2(sample_at(center - step).w, sample_at(center + step).w) - own;
        if ((min(rises.x, rises.y) > same_surface || max(rises.x, rises.y) < -same_surface) &&
            distance(motion_at(params.motion, center).xy, motion_at(params.motion, center + step).xy) < same_motion) {
            behind = sample_at(center + step).x;
            return true;
        }
    }
    return false;
}

/// How far it is from the neighbours' mean to the edge of their colours, as a share of the way to `past`.
float credible_share(Neighbours around, vec3 past, float deviations) {
    const float rounding = 1e-3;
    vec3 away = past - around.mean;
    vec3 room = mix(around.high.xyz - around.mean, around.mean - around.low.xyz, lessThan(away, vec3(0)));
    room = min(room, around.deviation * deviations) + rounding * min(around.mean.x, 1 - around.mean.x) + 1e-9;
    return 1 / max(largest(abs(away) / room), 1);
}

/// False if the pixel has no past to go on from.
bool recall(ivec2 pixel, Neighbours around, vec2 motion, out vec3 color, out Trust trust) {
    vec2 was = vec2(pixel) + 0.5 - motion / params.scale;
    if (params.has_past == 0 || !all(greaterThan(was, vec2(0))) || !all(lessThan(was, vec2(params.size)))) {
        return false;
    }
    color = past_color(was);
    trust = past_trust(was);
    return !showed_another_surface(around, was * params.scale, motion) && !any(isnan(color)) && !any(isinf(color));
}

/// Whether the past holds something thin that this frame has missed.
bool keeps_thin(ivec2 center, Neighbours around, inout Trust trust) {
    if (around.high.w - around.low.w > same_surface && is_thin(center, trust.behind)) {
        trust.kept_frames = uint(thin_frames / params.scale.y);
        return false;
    }
    bool keeps =
        trust.kept_frames > 0 && trust.behind > 0.7 * around.low.x - 1e-4 && trust.behind < 1.4 * around.high.x + 1e-4;
    trust.kept_frames = keeps ? trust.kept_frames - 1 : 0;
    return keeps;
}

void main() {
    load_samples();
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.size)) {
        return;
    }
    ivec2 center = nearest_sample(pixel);
    Neighbours around = survey(center);
    // An outline moves with what is in front.
    vec2 motion = motion_at(params.motion, around.closest).xy;
    float speed = saturate(4 * length(motion / params.scale));

    float steadiness = params.restlessness.index != 0 ? 1 - motion_at(params.restlessness, center).x : 1;

    vec3 color;
    Trust trust;
    if (recall(pixel, around, motion, color, trust)) {
        float credible = keeps_thin(center, around, trust) ? 1 : credible_share(around, color, mix(3, 2, speed));
        color = mix(around.mean, color, credible);
        float most = mix(doubted_weight, mix(resting_weight, moving_weight, speed), credible);
        trust.weight = min(trust.weight, most * params.scale.y) * square(steadiness);
    } else {
        color = vec3(0);
        trust = Trust(0, 0, 0);
    }
    // In drawn pixels. A narrow bell would leave dots on an enlarged picture whose past is short.
    float narrowest = mix(resting_falloff / square(params.scale.y), moving_falloff / sqrt(params.scale.y), speed);
    float falloff = mix(lone_falloff, narrowest, square(saturate(trust.weight / 2)));
    vec2 offset = vec2(center) + 0.5 + params.jitter - (vec2(pixel) + 0.5) * params.scale;
    // Makes the compiler read the nine samples again, which is cheaper than the registers to keep them.
    memoryBarrierShared();
    vec4 sum = vec4(color, 1) * trust.weight + weighted_sum(center, offset, falloff) * (falloff / narrowest);
    color = sum.xyz / sum.w;
    trust.weight = sum.w * steadiness;

    store(params.colors, pixel, pack_color(color));
    store_bits(params.trust, pixel, uvec4(pack_trust(trust)));
    store(params.result, pixel, vec4(unsqueeze(color), 1));
    if (pixel == ivec2(0)) {
        params.exposure.at[0] = params.drawn.exposure.at[0];
    }
}
