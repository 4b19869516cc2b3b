#ifndef GLOAM_POST_GRADING_GLSL
#define GLOAM_POST_GRADING_GLSL

#include "render/common/math.glsl"

/// In dim light the rods take over, which see no colour, favour blue over red, and seem bluish: Jensen et al., "Night
/// Rendering".
vec3 seen_at_night(vec3 color, float exposure, float strength) {
    const vec2 mesopic_range = vec2(-8, 1); // as log2 of cd/m2
    const vec3 rod_weights = vec3(0.03, 0.6, 0.37);
    const vec3 rod_color = vec3(0.7, 1.02, 1.68);
    const float most_share = 0.65;
    float level = log2(luminance(color) / exposure + 1e-20);
    float share = strength * most_share * (1 - smoothstep(mesopic_range.x, mesopic_range.y, level));
    return mix(color, dot(color, rod_weights) * rod_color, share);
}

/// Of exposed linear colour.
vec3 grade_light(GradingRecord grading, vec3 color) {
    const float grey = 0.18;
    color = grey * pow(max(grading.balance * color / grey, 1e-9), vec3(grading.contrast));
    return clamp(mix(vec3(luminance(color)), color, grading.saturation), 0, brightest_exposed);
}

/// Of sRGB values.
vec3 grade_signal(GradingRecord grading, vec3 signal) {
    return pow(clamp(mix(grading.lift, grading.gain, signal), 1e-30, 1), grading.inverse_gamma);
}

/// The entry before a colour on each axis, and how far `past` it that is.
ivec3 find_entry(LutTable table, vec3 signal, out vec3 past) {
    vec3 place = clamp(signal * table.scale + table.offset, 0, table.side - 1);
    ivec3 entry = clamp(ivec3(place), 0, table.side - 2);
    past = place - vec3(entry);
    return entry;
}

vec3 look_up_curves(LutTable table, vec3 signal) {
    vec3 past;
    ivec3 entry = find_entry(table, signal, past);
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        signal[channel] =
            mix(table.colors.at[entry[channel]][channel], table.colors.at[entry[channel] + 1][channel], past[channel]);
    }
    return signal;
}

/// Blends the corners of one of the six tetrahedra around a cell's diagonal, so a grey depends on greys alone.
vec3 look_up_cube(LutTable table, vec3 signal) {
    vec3 past;
    ivec3 strides = ivec3(1, table.side, table.side * table.side);
    ivec3 offsets = find_entry(table, signal, past) * strides;
    int first = offsets.r + offsets.g + offsets.b;
    int last = first + strides.r + strides.g + strides.b;
    float most = largest(past);
    float least = -largest(-past);
    float middle = past.r + past.g + past.b - most - least;
    int second = first + (past.r == most ? strides.r : (past.g == most ? strides.g : strides.b));
    int third = last - (past.b == least ? strides.b : (past.g == least ? strides.g : strides.r));
    return table.colors.at[first] * (1 - most) + table.colors.at[second] * (most - middle) +
           table.colors.at[third] * (middle - least) + table.colors.at[last] * least;
}

vec3 apply_lut(LutRecord lut, vec3 signal) {
    if (lut.curves.side > 0) {
        signal = look_up_curves(lut.curves, signal);
    }
    return lut.cube.side > 0 ? look_up_cube(lut.cube, signal) : signal;
}

#endif
