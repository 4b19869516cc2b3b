#version 460
// Halves the picture. A texel stands for the most blurred of its pixels, so that no sharp colour leaks into a blur.

#include "render/focus/params.h"
PARAMS(MeasureBlurParams);

#include "render/focus/blur.glsl"
#include "render/focus/lens.glsl"

layout(local_size_x = focus_group_side, local_size_y = focus_group_side) in;

const float steps_per_texel = 16;

shared int least;
shared int greatest;

void main() {
    if (gl_LocalInvocationIndex == 0) {
        least = 1 << 30;
        greatest = -least;
    }
    barrier();

    ivec2 texel = min(ivec2(gl_GlobalInvocationID), params.size - 1);
    vec4 pixels[4];
    float blur = 0;
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 pixel = min(2 * texel + ivec2(corner & 1, corner >> 1), params.view.size - 1);
        pixels[corner] = vec4(load(params.sharp, pixel).rgb, blur_at(params.lens, pixel));
        blur = abs(pixels[corner].w) > abs(blur) ? pixels[corner].w : blur;
    }
    vec4 sum = vec4(0);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        float weight = likeness(blur, pixels[corner].w);
        sum += any(isnan(pixels[corner])) ? vec4(0) : vec4(pixels[corner].rgb, 1) * weight;
    }
    if (texel == ivec2(gl_GlobalInvocationID)) {
        store(params.halved, texel, vec4(sum.rgb / max(sum.w, 1), blur));
    }

    atomicMin(least, int(floor(blur * steps_per_texel)));
    atomicMax(greatest, int(ceil(blur * steps_per_texel)));
    barrier();
    if (gl_LocalInvocationIndex == 0) {
        store(params.ranges, ivec2(gl_WorkGroupID), vec4(least, greatest, 0, 0) / steps_per_texel);
    }
}
