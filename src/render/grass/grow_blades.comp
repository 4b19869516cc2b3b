#version 460
// A group grows one patch, and packs the blades that it keeps into meshlets. Each layer of patches has a quarter of
// the density of the one before, and reaches twice as far. Each blade has its own distance at which it shrinks away,
// so together they thin out with the square of the distance, and none ever moves.

#include "render/grass/params.h"
PARAMS(GrowBladesParams);

#include "render/common/queue.glsl"
#include "render/common/scan.glsl"
#include "render/common/wind.glsl"
#include "render/grass/fertility.glsl"

layout(local_size_x = patch_blades) in;

shared uint near_treads[most_treads / 32];
shared uint kept_count;
shared vec4 spheres[patch_blades];

vec4 next_randoms(inout uint state) {
    state = hash(state + 1);
    return (unpackUnorm4x8(state) * 255 + 0.5) / 256;
}

void find_treads(vec2 low, float side) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < most_treads / 32) {
        near_treads[thread] = 0;
    }
    barrier();
    for (uint index = thread; index < params.all_tread_count; index += patch_blades) {
        TreadRecord tread = params.treads.at[index];
        if (distance(tread.foot.xz, clamp(tread.foot.xz, low, low + side)) < tread.radius + params.height) {
            atomicOr(near_treads[index / 32], 1U << index % 32);
        }
    }
    barrier();
}

/// For now and a frame ago: the way in which characters push a blade, and how hard, up to 1.
mat2x3 pushes_at(vec3 root) {
    mat2x3 pushes = mat2x3(0);
    for (uint word = 0; word * 32 < params.all_tread_count; ++word) {
        for (uint left = near_treads[safe_index(word, most_treads / 32)]; left != 0;) {
            uint index = word * 32 + take_bit(left);
            TreadRecord tread = params.treads.at[index];
            vec2 away = root.xz - tread.foot.xz;
            float force = tread.strength *
                          (1 - smoothstep(0.6 * tread.radius, tread.radius + params.height, length(away))) *
                          (1 - smoothstep(0.5, 1.5, abs(tread.foot.y - root.y) / (params.height + tread.radius)));
            uint moment = uint(index >= params.tread_count);
            pushes[moment] =
                vec3(pushes[moment].xy + away * force / max(length(away), 0.01), max(pushes[moment].z, force));
        }
    }
    return pushes;
}

struct Stem {
    vec3 root;
    vec3 ground;
    vec2 lean; ///< In radians, at rest.
    float span;
    float phase;
};

vec3 tip_of(Stem stem, float seconds, vec3 push) {
    const float most_bend = 1.45;
    vec2 wind = (params.wind_to_own * wind_at(params.wind, params.to_world * (stem.root - params.eye), seconds)).xz;
    // Whole turns in a period, so that nothing jumps when the clock wraps.
    float flutter =
        sin(2 * pi *
            (fract((params.time + seconds) * round((1.2 + stem.phase) * sway_period) / sway_period) + stem.phase * 9));
    vec2 blown =
        (wind * (1 + 0.3 * flutter) + vec2(-wind.y, wind.x) * (0.15 * flutter)) * (0.22 * (1 - params.stiffness));
    vec2 bend = stem.lean + blown;
    bend /= length(vec2(length(bend) / most_bend, 1));
    bend = mix(bend, most_bend * normalize_or(vec3(push.xy + 0.2 * push.z * stem.lean, 0), vec3(0)).xy, push.z);

    float angle = max(length(bend), 1e-4);
    vec2 across = bend * (sin(angle) / angle);
    // A curve spans less than its length. A blade that lies down follows the slope.
    return stem.span * (1 - 0.06 * angle) *
           vec3(across.x, cos(angle) - clamp(dot(across, stem.ground.xz) / stem.ground.y, -0.7, 0.7) * sin(angle),
                across.y);
}

/// Its `size` is 0 if nothing grows there.
Blade grow(GrassPatch square_of_ground, vec2 low, float side, out float size) {
    Blade blade;
    size = 0;
    uint layer = square_of_ground.layer_and_level >> 2;
    uint thread = gl_LocalInvocationIndex;
    uint state = hash(hash(hash(params.seed * 16 + layer) + square_of_ground.cell.x) + square_of_ground.cell.y) +
                 thread * 0x632BE5ABU;
    vec4 luck = next_randoms(state);
    vec2 place = low + side * (vec2(thread % tile_side, thread / tile_side) + luck.xy) / tile_side;
    if (any(greaterThan(place, vec2(params.terrain.at[0].cells) * params.terrain.at[0].spacing))) {
        return blade;
    }
    vec3 root = vec3(place.x, terrain_height(params.terrain, place), place.y);
    float range = distance(root, params.eye);
    float end = params.thinning_start * float(1 << layer) * inversesqrt(mix(0.25, 1, luck.z));
    float presence = saturate(5 * (1 - range / end));
    if (presence == 0) {
        return blade;
    }
    vec3 ground = terrain_normal(params.terrain, place, 0);
    Site site = site_at(params.terrain, root, ground);
    float fertility = fertility_at(site);
    if (fertility <= luck.w) {
        return blade;
    }

    vec4 looks = next_randoms(state);
    vec4 more = next_randoms(state);
    vec4 tuft = noise_at(place / (0.9 * params.height) + params.seed % 256);
    vec4 sward = 0.6 * noise_at(place / (9 * params.height) + 77) +
                 0.4 * noise_at(mat2(0.8, 0.6, -0.6, 0.8) * place / (45 * params.height));
    float growth = (1 + 0.3 * sward.x) * (1 + 0.25 * tuft.z) * (0.55 + 0.8 * square(looks.x)) * mix(0.5, 1, fertility);
    vec2 facing = vec2(cos(2 * pi * looks.y), sin(2 * pi * looks.y));
    Stem stem = Stem(root, ground,
                     (facing * (0.25 + 1.3 * square(looks.z)) + 0.7 * tuft.xy) * (1 - 0.9 * params.stiffness) * 1.5,
                     params.height * min(growth, longest_blade) * sqrt(presence), looks.w);
    mat2x3 pushes = pushes_at(root);
    vec3 tip = tip_of(stem, 0, pushes[0]);
    vec3 past_tip = params.seconds != 0 ? tip_of(stem, -params.seconds, pushes[1]) : tip;

    // Wider blades make up for some of those that have gone.
    float thinned = max(range / params.thinning_start, 1);
    float half_width = 0.5 * params.width * (0.6 + 0.8 * more.x) * thinned * presence;
    float dry = saturate(smoothstep(-0.35, 0.35,
                                    0.45 * sward.y + 0.55 * (2 * more.y - 1) +
                                        (2 * params.dryness - 1) * 1.35 * abs(2 * params.dryness - 1)));
    vec3 color = mix(params.color, params.dry_color, dry) * ground_tint(site) *
                 exp2(0.5 * (more.z - 0.5) + 0.2 * tuft.w + vec3(0.3, 0.15, 0) * sward.z);
    float pixels = 1 / (range * params.blade_pixels.x + params.blade_pixels.y);
    vec2 levels = saturate((level_starts - pixels) / (level_starts - level_ends));
    float afar = smoothstep(0.1, 0.8, range / params.distance);

    size = max(max(length(tip), stem.span), 1e-6) + half_width;
    return Blade(root - vec3(0, 0.03 * stem.span, 0), packHalf2x16(vec2(-facing.y, facing.x) * half_width),
                 uvec3(packHalf2x16(tip.xy), packHalf2x16(vec2(tip.z, past_tip.x)), packHalf2x16(past_tip.yz)),
                 packUnorm4x8(vec4(sqrt(color), mix(0.35, 0.9, afar))), pack_direction(ground),
                 packHalf2x16(vec2(max(levels.x + levels.y, square_of_ground.layer_and_level & 3),
                                   fertility * (1 - 0.8 * afar))));
}

/// Around some of the kept blades.
vec4 sphere_around(uint first, uint count) {
    vec3 low = vec3(endless_range);
    vec3 high = -low;
    float size = 0;
    for (uint index = first; index < first + count; ++index) {
        low = min(low, spheres[index].xyz);
        high = max(high, spheres[index].xyz);
        size = max(size, spheres[index].w);
    }
    return count > 0 ? vec4((low + high) / 2, distance(low, high) / 2 + 1.05 * size) : vec4(0, -1e9, 0, 0);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (group_index() == 0 && thread == 0) {
        params.record_place.at[0] = params.record;
    }
    if (group_index() >= params.patch_count) {
        return;
    }
    GrassPatch own = params.patches.at[group_index()];
    float side = params.patch_side * float(1 << (own.layer_and_level >> 2));
    vec2 low = vec2(own.cell) * side;
    find_treads(low, side);

    float size;
    Blade blade = grow(own, low, side, size);
    uint slot = sum_before(uint(size > 0));
    uint first_blade = group_index() * patch_blades;
    if (size > 0) {
        params.blades.at[first_blade + slot] = blade;
        spheres[slot] = vec4(blade.root, size);
    }
    if (is_last_thread()) {
        kept_count = slot + uint(size > 0);
    }
    barrier();

    uint level = own.layer_and_level & 3;
    if (thread < PATCH_MESHLETS(level)) {
        uint first = min(thread * MESHLET_BLADES(level), kept_count);
        uint count = min(kept_count - first, MESHLET_BLADES(level));
        params.meshlets.at[own.first_meshlet + thread] =
            Meshlet(sphere_around(first, count), vec4(0, 0, 0, 1), first_blade + first << 2 | level,
                    params.first_triangles[level], count * BLADE_VERTICES(level), count * BLADE_TRIANGLES(level));
    }
}
