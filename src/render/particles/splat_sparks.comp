#version 460
// Adds each small additive particle to the pixels that it covers. Sums of integers do not depend on their order.

#include "render/particles/params.h"
PARAMS(SplatSparksParams);

#include "render/common/queue.glsl"
#include "render/particles/appearance.glsl"
#include "render/particles/dimming.glsl"
#include "render/particles/sprite.glsl"

layout(local_size_x = particles_per_group) in;

void add_to_sums(ivec2 pixel, vec3 units) {
    vec3 high_part = floor(units * exp2(-32));
    uvec3 low = uvec3(units - high_part * exp2(32) + 0.5);
    uint first = 3 * (pixel.y * params.target.size.x + pixel.x);
    uvec3 before;
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        before[channel] = atomicAdd(params.sums.at[first + channel], low[channel]);
    }
    uvec3 high = uvec3(high_part) + uvec3(lessThan(before + low, low));
    if (high != uvec3(0)) {
        first += 3 * params.target.size.x * params.target.size.y;
        [[unroll]] for (int channel = 0; channel < 3; ++channel) {
            atomicAdd(params.sums.at[first + channel], high[channel]);
        }
    }
}

/// Of what lies at this depth, the share that the surfaces and the sorted sprites let through.
float share_shown(ivec2 pixel, float z, float inverse_softness) {
    float share = saturate((surface_z(pixel) - z) * inverse_softness);
    if (params.cover.index != 0) {
        vec4 cover = load(params.cover, pixel);
        float thickness = 2 * cover.w + 0.002 * z;
        share *= 1 - cover.y * smoothstep(-thickness, thickness, z - cover.z);
    }
    return share;
}

/// The first and last pixels of a row that lie within the sprite's ellipse, grown to this square of its radius.
ivec2 row_of(Sprite sprite, int y, float reach_squared) {
    vec2 start = place_in(sprite, vec2(sprite.center.x, y + 0.5));
    vec2 step = vec2(sprite.across.x, sprite.up.x);
    float inverse = 1 / dot(step, step);
    float middle = -dot(start, step) * inverse;
    float reach = sqrt(max(square(middle) + (reach_squared - dot(start, start)) * inverse, 0));
    middle += sprite.center.x - 0.5;
    return ivec2(ceil(middle - reach), floor(middle + reach));
}

void main() {
    uint id = group_index() * particles_per_group + gl_LocalInvocationIndex;
    Appearance own;
    Sprite sprite;
    ivec4 box;
    if (params.are_sparks.at[id] == 0 || !find_particle(id, own) || !project(params.target, own, sprite, box)) {
        return;
    }
    Leaf leaf = open_book(LOOK.book, sprite);
    vec2 to_frame = vec2(params.view.size) / vec2(params.target.size);
    vec3 units = own.emission * (sprite.opacity * params.units_per_nit) *
                 veil_at(nearest_pixel(sprite.center * to_frame), sprite.z).transmittance;
    for (int y = box.y; y <= box.w; ++y) {
        ivec2 row = row_of(sprite, y, leaf.colors.index != 0 ? 2 : 1);
        for (int x = max(row.x, box.x); x <= min(row.y, box.z); ++x) {
            vec2 point = vec2(x, y) + 0.5;
            vec2 place = place_in(sprite, point);
            vec4 texel = is_within(leaf, place) ? sample_sprite(leaf, place) : vec4(0);
            float share = texel.a * share_shown(nearest_pixel(point * to_frame), sprite.z + sprite.z_slope * place.y,
                                                sprite.inverse_softness);
            if (share > 0) {
                add_to_sums(ivec2(x, y), units * texel.rgb * share);
            }
        }
    }
}
