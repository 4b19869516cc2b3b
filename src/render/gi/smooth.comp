#version 460
// One pass of Dammertz et al., "Edge-Avoiding A-Trous Wavelet Transform for fast Global Illumination Filtering". The
// first, with a step of 1, settles the near light and how much far light gets through; the rest smooth only the far.

#include "render/gi/params.h"
PARAMS(SmoothParams);

#include "render/gi/gathered.glsl"

layout(local_size_x = gather_side, local_size_y = gather_side) in;

void store_result(ivec2 texel, Guide guide, vec4 near, vec4 far, vec4 shape) {
    float open = near.w / max(far.w, 1e-6);
    vec3 light = near.rgb + far.rgb * open;
    vec3 leaning = shape.xyz * (open / max(luminance(light), 1e-30));
    leaning /= max(largest(abs(leaning)), 2);
    float z = dot(guide.position, params.view.to_world[2]);
    store_bits(params.result, texel,
               uvec4(pack_light(light), packSnorm4x8(vec4(leaning, shape.w * open)), pack_direction(guide.normal),
                     guide.frames > 0 ? floatBitsToUint(z) : ~0U));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_texel(texel)) {
        return;
    }
    Guide guide = load_guide(params.source.guide, texel);
    float width = texel_width(guide.position);
    mat3x4 sums = mat3x4(0);
    float total = 1e-9;
    for (int y = -2; y <= 2 && guide.frames > 0; ++y) {
        [[unroll]] for (int x = -2; x <= 2; ++x) {
            if (abs(x * y) == 4) {
                continue; // the corners would weigh under 1% each
            }
            ivec2 tap = texel + ivec2(x, y) * params.step;
            ivec2 inside = clamp(tap, ivec2(0), params.grid.size - 1);
            float weight = exp2(-0.6 * (x * x + y * y)) * float(tap == inside) *
                           likeness(guide, load_guide(params.source.guide, inside), width * (0.4 + 0.15 * params.step));
            sums[0] += params.step == 1 ? load(params.source.near, inside) * weight : vec4(0);
            sums[1] += load(params.source.far, inside) * weight;
            sums[2] += load(params.source.shape, inside) * weight;
            total += weight;
        }
    }
    sums /= total;
    if (params.step == 1) {
        // A texel that is buried in voxels, with all its neighbours, takes half the far light from farther around.
        const float doubt = 1e-4;
        sums[0] = vec4(sums[0].rgb, sums[1].w + doubt / 2) / (sums[0].w + doubt);
    } else {
        sums[0] = load(params.source.near, texel);
    }
    if (params.result.index != 0) {
        store_result(texel, guide, sums[0], sums[1], sums[2]);
    } else {
        store(params.target.near, texel, sums[0]);
        store(params.target.far, texel, sums[1]);
        store(params.target.shape, texel, sums[2]);
    }
}
