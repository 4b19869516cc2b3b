#version 460
// Chooses the exposure that makes the brighter part of the picture, without its highlights, a light grey.

#include "render/post/params.h"
PARAMS(MeterParams);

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

shared float counts[histogram_bins];

/// The mean of the pixels between two ranks, as log2 of cd/m2.
float mean_between(vec2 ranks) {
    float before = 0;
    float sum = 0;
    for (uint bin = 0; bin < histogram_bins; ++bin) {
        float after = before + counts[bin];
        sum += (clamp(after, ranks.x, ranks.y) - clamp(before, ranks.x, ranks.y)) * bin;
        before = after;
    }
    return histogram_start + sum / (ranks.y - ranks.x) / bins_per_stop;
}

float metered_luminance() {
    float total = 0;
    for (uint bin = 0; bin < histogram_bins; ++bin) {
        total += counts[bin];
    }
    if (total == 0) {
        return metered_range.x;
    }
    float metered = max(mean_between(metered_share * total), mean_between(subject_share * total) - subject_stops);
    return clamp(metered, metered_range.x, metered_range.y);
}

void main() {
    counts[gl_LocalInvocationIndex] = params.histogram.at[gl_LocalInvocationIndex];
    barrier();
    if (gl_LocalInvocationIndex == 0) {
        float metered = metered_luminance();
        float darkness = params.night * (1 - smoothstep(dusk_range.x, dusk_range.y, metered));
        float stops = log2(metered_grey) + params.compensation - metered - night_stops * darkness;
        if (params.adaptation < 1) {
            stops = mix(log2(params.previous.at[0]), stops, params.adaptation);
        }
        params.exposure.at[0] = exp2(stops);
    }
}
