#version 460
// Takes the noise out of the clouds in view: over time if there is a past, and otherwise among neighbours.

#include "render/sky/params.h"
PARAMS(SettleCloudsParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"
#include "render/sky/cloud_texels.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

const float renewal = 0.1;

/// A bilinear sample would blur a little more in each frame. This takes out the curvature that it adds.
vec4 sharp_past(vec2 place) {
    vec2 texel = 1 / vec2(params.size);
    vec2 between = fract(place - 0.5);
    vec2 blur = between * (1 - between) / 2;
    vec4 middle = textureLod(BILINEAR(params.past_color), place * texel, 0);
    vec4 sum = middle;
    [[unroll]] for (int side = 0; side < 4; ++side) {
        vec2 aside = vec2(side < 2, side >= 2) * (side % 2 * 2 - 1);
        sum += dot(abs(aside), blur) * (middle - textureLod(BILINEAR(params.past_color), (place + aside) * texel, 0));
    }
    return sum;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    vec2 reach = load(params.reach, texel).xy;
    if (reach.y == 0) {
        store(params.settled, texel, vec4(0, 0, 0, 1));
        return;
    }
    vec4 own = load(params.color, texel);
    vec4 least = own;
    vec4 most = own;
    vec4 sum = vec4(0);
    float total = 0;
    [[unroll]] for (int index = 0; index < 9; ++index) {
        ivec2 aside = ivec2(index % 3, index / 3) - 1;
        ivec2 other = clamp(texel + aside, ivec2(0), params.size - 1);
        vec4 color = load(params.color, other);
        color = end_alike(load(params.reach, other).y, reach.y) ? color : own;
        float weight = (aside.x == 0 ? 3 : 1) * (aside.y == 0 ? 3 : 1);
        least = min(least, color);
        most = max(most, color);
        sum += color * weight;
        total += weight;
    }
    vec4 settled = sum / total;

    vec4 clip = params.to_past_clip * vec4(normalize(texel_ray(texel, params.scale)) * (1000 * reach.x), 1);
    vec2 place = (clip.xy / clip.w * 0.5 + 0.5) * vec2(params.view.size) / params.scale;
    if (params.past_color.index != 0 && clip.w > 0 && place == clamp(place, vec2(0), vec2(params.size) - 0.01) &&
        end_alike(load(params.past_reach, ivec2(place)).y, reach.y)) {
        vec4 past = sharp_past(place);
        if (!any(isnan(past))) {
            settled = mix(clamp(past, least, most), mix(own, settled, 0.5), renewal);
        }
    }
    store(params.settled, texel, settled);
}
