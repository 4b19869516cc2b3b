#version 460
// From exposed light to the display's steps.

#include "render/post/params.h"
PARAMS(ToneMapParams);

#include "render/common/exposed.glsl"
#include "render/common/spline.glsl"
#include "render/post/flare.glsl"
#include "render/post/grading.glsl"
#include "render/post/tone_mappers.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec3 light_on_sensor(ivec2 pixel) {
    vec3 color = load_exposed(params.source, pixel);
    if (params.bloom > 0) {
        color = mix(color, sample_spline(params.glow, (vec2(pixel) + 0.5) / first_glow_stride).rgb, params.bloom);
    }
    if (params.flare.is_on != 0) {
        color += flare_at(params.flare, pixel, params.source.size);
    }
    return color;
}

vec3 fit_to_display(vec3 color) {
    if (params.tone_mapper == tone_mapper_agx) {
        return agx(color);
    }
    if (params.tone_mapper == tone_mapper_neutral) {
        return neutral(color);
    }
    return params.tone_mapper == tone_mapper_aces ? aces(color, params.to_aces, params.from_aces) : color;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.source.size)) {
        return;
    }
    vec3 color = light_on_sensor(pixel);
    if (params.night > 0) {
        color = seen_at_night(color, params.source.exposure.at[0], params.night);
    }
    if (params.grading.is_on != 0) {
        color = grade_light(params.grading, color);
    }
    vec3 signal = encode_srgb(saturate(fit_to_display(color)));
    if (params.grading.is_on != 0) {
        signal = grade_signal(params.grading, signal);
    }
    vec3 steps = saturate(apply_lut(params.lut, signal)) * 255;
    if (params.dithers != 0) {
        // Less than half a step, so that black and white stay pure.
        steps += (float(hash(pixel.x | pixel.y << 16) >> 8) * exp2(-24) - 0.5) * 0.99;
    }
    store(params.picture, pixel, vec4(round(steps) / 255, 1));
}
