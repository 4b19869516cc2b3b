// A terrain's shape and the shares of its layers, at places in its own space.
#ifndef GLOAM_TERRAIN_GROUND_GLSL
#define GLOAM_TERRAIN_GROUND_GLSL

#include "render/common/math.glsl"
#include "render/common/records.glsl"
#include "render/terrain/params.h"

/// A sample beyond the grid is moved onto its edge.
vec3 terrain_sample(READS(TerrainRecord) terrain, ivec2 place) {
    place = min(place, terrain.at[0].cells);
    precise vec2 across = vec2(place) * terrain.at[0].spacing;
    return vec3(across.x, texelFetch(MAP_TEXTURE(terrain.at[0].heights.images[0].index), place, 0).x, across.y);
}

/// As `HeightField::height_at`.
float terrain_height(READS(TerrainRecord) terrain, vec2 place) {
    vec2 cells = max(place / terrain.at[0].spacing, 0);
    ivec2 cell = ivec2(cells);
    vec2 within = cells - vec2(cell);
    float first = terrain_sample(terrain, cell).y;
    float side = terrain_sample(terrain, cell + (within.x > within.y ? ivec2(1, 0) : ivec2(0, 1))).y;
    float last = terrain_sample(terrain, cell + 1).y;
    return first + (side - first) * max(within.x, within.y) + (last - side) * min(within.x, within.y);
}

/// Bilinear.
vec4 read_grid(GridRecord grid, bool is_second, vec2 place) {
    uint image = is_second ? grid.images[1].index : grid.images[0].index;
    return image != 0 ? textureLod(MAP_SAMPLER(image), place * grid.scale + grid.offset, 0) : vec4(0);
}

/// As `HeightField::normal_at`, but of the mean slope over `width` metres if that is more than a cell.
vec3 terrain_normal(READS(TerrainRecord) terrain, vec2 place, float width) {
    GridRecord heights = terrain.at[0].heights;
    float reach = max(terrain.at[0].spacing, width);
    vec2 low = max(place - reach, 0);
    vec2 high = min(place + reach, vec2(terrain.at[0].cells) * terrain.at[0].spacing);
    vec2 falls =
        vec2(read_grid(heights, false, vec2(low.x, place.y)).x, read_grid(heights, false, vec2(place.x, low.y)).x) -
        vec2(read_grid(heights, false, vec2(high.x, place.y)).x, read_grid(heights, false, vec2(place.x, high.y)).x);
    falls /= high - low;
    return normalize(vec3(falls.x, 1, falls.y));
}

/// Four numbers from 0 to 1, of eight bits each.
vec4 random_at(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1U ^ uint(cell.y) * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return unpackUnorm4x8(bits ^ bits >> 13);
}

/// Four smooth noises from -1 to 1.
vec4 noise_at(vec2 place) {
    ivec2 cell = ivec2(floor(place));
    vec2 fade = smoothstep(0, 1, fract(place));
    return 2 * mix(mix(random_at(cell), random_at(cell + ivec2(1, 0)), fade.x),
                   mix(random_at(cell + ivec2(0, 1)), random_at(cell + 1), fade.x), fade.y) -
           1;
}

/// Four noises, with patches from 2 to 60 m wide, that keep the ground from looking even.
vec4 wander_at(READS(TerrainRecord) terrain, vec2 place) {
    const mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
    return terrain.at[0].variation *
           (0.8 * noise_at(turn * place / 61) + 0.7 * noise_at(place * turn / 11 + 0.5) + 0.5 * noise_at(place / 2.3));
}

/// What rules are tested on.
struct Site {
    vec2 place;
    vec2 slope_and_height;
    vec4 wander;
};

Site site_at(READS(TerrainRecord) terrain, vec3 position, vec3 normal) {
    return Site(position.xz, vec2(degrees(acos(min(normal.y, 1))), position.y), wander_at(terrain, position.xz));
}

/// Multiplies the colours of the ground and of its grass.
vec3 ground_tint(Site site) {
    return exp2(0.6 * site.wander.z + vec3(0.3, 0.05, -0.15) * site.wander.w);
}

float rule_share(RuleRecord rule, Site site) {
    vec2 values = site.slope_and_height + 2 * site.wander.xy * rule.fade;
    vec2 shares = smoothstep(-0.5, 0.5, min(values - rule.least, rule.most - values) / rule.fade);
    return shares.x * shares.y;
}

/// One for each layer, in two columns.
mat2x4 layer_shares(READS(TerrainRecord) terrain, Site site) {
    GridRecord paint = terrain.at[0].paint;
    mat2x4 shares = mat2x4(read_grid(paint, false, site.place), read_grid(paint, true, site.place));
    uint count = terrain.at[0].layer_count;
    shares[0] *= vec4(lessThan(uvec4(0, 1, 2, 3), uvec4(count)));
    shares[1] *= vec4(lessThan(uvec4(4, 5, 6, 7), uvec4(count)));
    float rest = saturate(1 - dot(shares[0] + shares[1], vec4(1)));
    [[unroll]] for (int layer = int(most_layers) - 1; layer > 0; --layer) {
        if (layer < count) {
            float share = rest * rule_share(terrain.at[0].layers[layer].rule, site);
            shares[layer / 4][layer % 4] += share;
            rest -= share;
        }
    }
    shares[0][0] += rest;
    return shares;
}

float share_of(mat2x4 shares, uint layer) {
    return dot(layer < 4 ? shares[0] : shares[1], vec4(equal(uvec4(layer % 4), uvec4(0, 1, 2, 3))));
}

float largest_share(mat2x4 shares) {
    vec4 larger = max(shares[0], shares[1]);
    return max(largest(larger.xyz), larger.w);
}

#endif
