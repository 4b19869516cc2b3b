#version 460
// Shrinks the picture. A texel has the blur of one of its pixels, a blurred one if it can. It leaves out what is sharp
// in front of that, whose colour would spread as a halo.

#include "render/focus/params.h"
PARAMS(MeasureBlurParams);

#include "render/focus/blur.glsl"
#include "render/focus/lens.glsl"

layout(local_size_x = focus_group_side, local_size_y = focus_group_side) in;

const float steps_per_texel = 16;
/// Of pixels that are all blurred this much, the brightest shapes the disc that is seen.
const float well_blurred = 1.5;

shared int least;
shared int greatest;

ivec2 pixel_in(ivec2 texel, int index) {
    int side = params.lens.texel_side;
    return min(texel * side + ivec2(index % side, index / side), params.view.size - 1);
}

void main() {
    if (gl_LocalInvocationIndex == 0) {
        least = 1 << 30;
        greatest = -least;
    }
    barrier();

    ivec2 texel = min(ivec2(gl_GlobalInvocationID), params.size - 1);
    int count = params.lens.texel_side * params.lens.texel_side;
    float blur = 0;
    float best = -well_blurred;
    for (int index = 0; index < count; ++index) {
        float one = blur_at(params.lens, pixel_in(texel, index));
        float brightness = luminance(load(params.sharp, pixel_in(texel, index)).rgb);
        float rank = abs(one) > well_blurred ? brightness : abs(one) - well_blurred;
        blur = rank > best ? one : blur;
        best = max(best, rank);
    }
    vec4 sum = vec4(0);
    for (int index = 0; index < count; ++index) {
        vec3 color = load(params.sharp, pixel_in(texel, index)).rgb;
        float one = blur_at(params.lens, pixel_in(texel, index));
        float weight = 1 - frontness(blur, one) * saturate(2 - abs(one));
        sum += any(isnan(color)) ? vec4(0) : vec4(color, 1) * weight;
    }
    if (texel == ivec2(gl_GlobalInvocationID)) {
        store(params.coarse, texel, vec4(sum.rgb / max(sum.w, 1), blur));
    }

    atomicMin(least, int(floor(blur * steps_per_texel)));
    atomicMax(greatest, int(ceil(blur * steps_per_texel)));
    barrier();
    if (gl_LocalInvocationIndex == 0) {
        store(params.ranges, ivec2(gl_WorkGroupID), vec4(least, greatest, 0, 0) / steps_per_texel);
    }
}
