#version 460
// Chooses the exposure that makes the brighter part of the picture, without its highlights, a light grey.

#include "render/post/params.h"
PARAMS(MeterParams);

#include "render/common/scan.glsl"

layout(local_size_x = histogram_bins) in;

const vec2 metered_share = vec2(0.6, 0.98);
/// A small subject before a dark ground: the most stops by which it may outshine the rest of the metered part.
const vec2 subject_share = vec2(0.93, 0.98);
const float subject_stops = 2;
const float metered_grey = 0.34;
/// From starlight to snow in the sun, as log2 of cd/m2.
const vec2 metered_range = vec2(-14, 17);

/// The eye does not make up for all of the dark. Between these, as log2 of cd/m2, the picture loses `night_stops`.
const vec2 dusk_range = vec2(-7, 6);
const float night_stops = 3;

const float fixed_point = 1 << 16;

shared uint total;
shared uvec2 means; ///< Of the metered part and of the subject, in bins.

/// A bin's part in the mean of the pixels between two ranks.
uint part_in_mean(uvec2 bin, uint before, vec2 ranks) {
    float within = clamp(before + bin.x, ranks.x, ranks.y) - clamp(before, ranks.x, ranks.y);
    float place = gl_LocalInvocationIndex + bin.y / (bin.x * steps_per_bin);
    return uint(within / (ranks.y - ranks.x) * place * fixed_point + 0.5);
}

/// As log2 of cd/m2.
float metered_luminance() {
    uvec2 bin = params.histogram.at[gl_LocalInvocationIndex];
    uint before = sum_before(bin.x);
    if (is_last_thread()) {
        total = before + bin.x;
        means = uvec2(0);
    }
    barrier();
    if (bin.x > 0) {
        atomicAdd(means.x, part_in_mean(bin, before, metered_share * total));
        atomicAdd(means.y, part_in_mean(bin, before, subject_share * total));
    }
    barrier();
    vec2 stops = histogram_start + vec2(means) / (fixed_point * bins_per_stop);
    return clamp(max(stops.x, stops.y - subject_stops), metered_range.x, metered_range.y);
}

void main() {
    float metered = metered_luminance();
    if (gl_LocalInvocationIndex == 0) {
        float darkness = params.night * (1 - smoothstep(dusk_range.x, dusk_range.y, metered));
        float stops = log2(metered_grey) + params.compensation - metered - night_stops * darkness;
        if (params.adaptation < 1) {
            stops = mix(log2(params.previous.at[0]), stops, params.adaptation);
        }
        params.exposure.at[0] = exp2(stops);
    }
}
